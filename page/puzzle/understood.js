// Makes a puzzle of the fields that the service has accepted, and of its answer to them.
//
// The answer has the board, the states and the goal as the service read them. The other rules are names, which need only
// be looked up. A rule that the page cannot show is refused, since leaving it out would make another puzzle.

import { range } from "../common/numbers.js";
import { MAX_CONTROLS, MAX_DIALS } from "./dials.js";
import { patterns } from "./press.js";
import { HOLE, LAYOUTS, MAX_SIDE, MODES, USUAL } from "./puzzle.js";
import { fromRows, stateOf } from "./request.js";
import { width } from "./shape.js";

/**
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 * @typedef {Record<string, unknown>} Fields
 */

/** The fields that the page follows, or that say nothing of how the puzzle is played. */
const KNOWN = [
  ...["board", "rows", "cols", "game", "states", "symbols", "goal", "id", "par", "meta"],
  ...["pattern", "wrap", "layout", "mode", "first", "reversible", "masks", "buttons"],
];

/** @param {string} what */
const cannotShow = (what) => new Error(`This page cannot show ${what}. Post the puzzle to the API.`);

/**
 * @param {Fields} fields
 * @param {import("../service/api.js").Answers["check"]} answer
 * @returns {Puzzle}
 */
export function toPuzzle(fields, { board, remaining }) {
  const unknown = Object.keys(fields).find((field) => !KNOWN.includes(field));
  if (unknown) throw cannotShow(`a puzzle with “${unknown}”`);
  if (/\d:[0-9a-f]+,[0-9a-f]/i.test(String(fields.board))) throw cannotShow("a game ID of Flip");

  const symbols = fields.symbols ? Array.from(/** @type {Iterable<unknown>} */ (fields.symbols), String) : undefined;
  const layout = named("layout", fields.layout ?? USUAL.layout, Object.keys(LAYOUTS));
  const puzzle = {
    ...fromRows(board, symbols),
    states: remaining.states,
    symbols: symbols?.every(suitsLinks) ? symbols : undefined,
    goal: goalOf(fields.goal, remaining.goal, symbols),
    pattern: named("pattern", fields.pattern ?? USUAL.pattern, patterns(layout)),
    wrap: isSet("wrap", fields.wrap),
    layout,
    mode: named("mode", fields.mode ?? USUAL.mode, [...Object.keys(MODES), "bounded"]),
    first: named("first", fields.first ?? USUAL.first, ["", "lit", "unlit"]),
    reversible: isSet("reversible", fields.reversible),
  };
  if (puzzle.cells.some(Number.isNaN)) throw cannotShow("these symbols");
  const masks = masksOf(fields, puzzle.cells.length);
  return masks ? asDials(puzzle, masks) : asBoard(puzzle);
}

/**
 * A link has commas between symbols and slashes between rows. Symbols that hold those give way to the usual ones.
 * @param {string} symbol
 */
const suitsLinks = (symbol) => !/[,/]/.test(symbol);

/**
 * As the service does, it ignores letter case, spaces, `-` and `_`.
 * @param {unknown} name
 */
const plain = (name) => String(name).toLowerCase().replace(/[-_ ]/g, "");

/**
 * @param {string} field
 * @param {unknown} value
 * @param {string[]} names
 */
function named(field, value, names) {
  const found = names.find((name) => typeof value === "string" && plain(name) === plain(value));
  if (found === undefined) throw cannotShow(`the ${field} ${JSON.stringify(value)}`);
  return found;
}

/**
 * @param {string} field
 * @param {unknown} value
 */
function isSet(field, value = false) {
  const yes = ["true", "1", "yes", "on"];
  return yes.includes(named(field, String(value), [...yes, "false", "0", "no", "off"]));
}

/**
 * For the goal `any`, the answer names the state that its solution reaches.
 * @param {unknown} asked
 * @param {string} reached
 * @param {string[]} [symbols]
 * @returns {import("./puzzle.js").Goal}
 */
function goalOf(asked, reached, symbols) {
  if (plain(asked) === "any" && !symbols?.some((symbol) => plain(symbol) === "any")) return "any";
  if (reached === "board" && !symbols?.includes(reached)) throw cannotShow("a goal that is a board");
  return stateOf(reached, symbols);
}

/**
 * A mask is a list of steps or a string of hex digits, and a button lists a cell once for each step.
 * @param {Fields} fields
 * @param {number} cells
 * @returns {number[][] | undefined}
 */
function masksOf({ masks, buttons }, cells) {
  if (Array.isArray(masks)) {
    return masks.map((mask) =>
      typeof mask === "string" ? [...mask].map((digit) => Number.parseInt(digit, 16)) : mask.map(Number),
    );
  }
  if (!Array.isArray(buttons)) return undefined;
  /** @type {(listed: number[], cell: number) => number} */
  const steps = (listed, cell) => listed.filter((other) => Number(other) === cell).length;
  return buttons.map((listed) => range(0, cells - 1).map((cell) => steps(listed, cell)));
}

/**
 * @param {Puzzle} puzzle
 * @param {number[][]} masks
 * @returns {Puzzle}
 */
function asDials(puzzle, masks) {
  const count = puzzle.cells.length;
  if (count > MAX_DIALS) throw cannotShow(`more than ${MAX_DIALS} cells with controls of their own`);
  if (masks.length > MAX_CONTROLS) throw cannotShow(`more than ${MAX_CONTROLS} controls`);
  if (puzzle.cells.includes(HOLE)) throw cannotShow("dials with holes");
  if (puzzle.mode !== "free" && puzzle.mode !== "bounded") throw cannotShow(`dials in the mode “${puzzle.mode}”`);
  if (masks.some((mask) => mask.length !== count || mask.some(Number.isNaN))) throw cannotShow("these masks");
  const symbols = puzzle.symbols ?? range(0, puzzle.states - 1).map(String);
  return { ...puzzle, lengths: [count], symbols, masks };
}

/** @param {Puzzle} puzzle */
function asBoard(puzzle) {
  const rows = puzzle.lengths.length;
  const cols = width(puzzle);
  if (Math.max(rows, cols) > MAX_SIDE)
    throw cannotShow(`${rows}×${cols} cells, but only up to ${MAX_SIDE}×${MAX_SIDE}`);
  if (puzzle.mode === "bounded") throw cannotShow("end stops without masks");
  // With two states, a press backwards is the same as one forwards.
  if (puzzle.reversible && puzzle.states > 2) throw cannotShow("presses backwards without masks");
  return { ...puzzle, reversible: false };
}
