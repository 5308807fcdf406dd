// Makes a puzzle of the service's echo. A rule that the page cannot show is refused, since leaving it out would make
// another puzzle.

import { range } from "../common/numbers.js";
import { MAX_CONTROLS, MAX_DIALS, MAX_POSITIONS } from "./dials.js";
import { fromGameId } from "./flip.js";
import { alphabet, HOLE, MAX_SIDE, MAX_STATES, USUAL } from "./puzzle.js";
import { fromRows, stateOf } from "./request.js";
import { cellAt, width } from "./shape.js";

/**
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 * @typedef {import("../service/api.js").Echo} Echo
 */

/** @param {string} what */
const cannotShow = (what) => new Error(`This page cannot show ${what}. Post the puzzle to the API.`);

/**
 * @param {Echo} echo
 * @param {boolean} isDials Whether its buttons are known to be controls of their own.
 * @returns {Puzzle}
 */
export function toPuzzle(echo, isDials = false) {
  const { board, ...rest } = echo;
  if (typeof board === "string") return toPuzzle({ ...rest, ...fromGameId(board) });
  if (echo.costs || echo.most_presses) throw cannotShow("costs or limits on presses");

  const { states, sizes } = sizesOf(echo);
  const own = echo.symbols ? Array.from(echo.symbols) : undefined;
  const names = own ?? (states > MAX_STATES ? alphabet({ states }) : undefined);
  const grid = fromRows(board, names);
  const puzzle = {
    ...grid,
    states,
    sizes,
    symbols: own?.every(suitsLinks) ? own : undefined,
    goal: goalOf(echo.goal, names),
    pattern: echo.pattern ?? USUAL.pattern,
    wrap: echo.wrap ?? USUAL.wrap,
    layout: echo.layout ?? USUAL.layout,
    mode: echo.mode ?? USUAL.mode,
    first: echo.first ?? USUAL.first,
    reversible: echo.reversible ?? false,
    locked: echo.locked?.map((place) => cellAt(grid, place)),
  };
  if (puzzle.cells.some(Number.isNaN)) throw cannotShow("these symbols");

  const { buttons, edges, masks } = echo;
  if (masks) return asDials(puzzle, masks);
  if (edges) return asControls(puzzle, buttonsOfGraph(puzzle, edges));
  if (!buttons) return asBoard(puzzle);
  return !isDials && sitOnCells(puzzle, buttons) ? asBoard({ ...puzzle, buttons }) : asControls(puzzle, buttons);
}

/** @param {Echo} echo */
function sizesOf({ game, states, symbols }) {
  const named = symbols ? Array.from(symbols).length : { lights_out: 2, flipflop: 3 }[game ?? "lights_out"];
  const sizes = [states ?? named].flat().map(Number);
  if (sizes.some(Number.isNaN)) throw cannotShow("counters");
  if (Math.max(...sizes) > MAX_POSITIONS) throw cannotShow(`dials of more than ${MAX_POSITIONS} positions`);
  return { states: Math.max(...sizes), sizes: Array.isArray(states) ? sizes : undefined };
}

/**
 * Symbols that have another meaning in a link or a goal give way to the usual ones.
 * @param {string} symbol
 */
const suitsLinks = (symbol) => !/[,/?]/.test(symbol);

/**
 * @param {Echo["goal"]} goal
 * @param {string[]} [names]
 * @returns {import("./puzzle.js").Goal}
 */
function goalOf(goal, names) {
  if (Array.isArray(goal)) return fromRows(goal, names).cells;
  return goal === "any" && !names?.includes(goal) ? goal : stateOf(goal, names);
}

/**
 * A button for each vertex that can be pressed.
 * @param {Puzzle} puzzle
 * @param {number[][]} edges
 */
function buttonsOfGraph({ cells, pattern, locked }, edges) {
  const buttons = cells.map((_, cell) => (pattern === "neighbours" ? [] : [cell]));
  for (const [one, other] of edges) {
    buttons[one].push(other);
    buttons[other].push(one);
  }
  return buttons.filter((_, cell) => !locked?.includes(cell));
}

/**
 * Whether it is a board of lights, each of which is a button that flips itself among others.
 * @param {Puzzle} puzzle
 * @param {number[][]} buttons
 */
function sitOnCells({ cells, lengths, states }, buttons) {
  /** @type {(moved: number[], cell: number) => boolean} */
  const flipsItself = (moved, cell) => moved.includes(cell) && new Set(moved).size === moved.length;
  return states === 2 && lengths.length > 1 && buttons.length === cells.length && buttons.every(flipsItself);
}

/**
 * @param {Puzzle} puzzle
 * @param {number[][]} buttons Each lists a cell once for each step.
 */
function asControls(puzzle, buttons) {
  refuseTooMany(puzzle.cells.length, buttons.length);
  /** @type {(listed: number[], cell: number) => number} */
  const steps = (listed, cell) => listed.filter((other) => other === cell).length;
  return asDials(
    puzzle,
    buttons.map((listed) => puzzle.cells.map((_, cell) => steps(listed, cell))),
  );
}

/**
 * @param {number} dials
 * @param {number} controls
 */
function refuseTooMany(dials, controls) {
  if (dials > MAX_DIALS) throw cannotShow(`more than ${MAX_DIALS} cells with controls of their own`);
  if (controls > MAX_CONTROLS) throw cannotShow(`more than ${MAX_CONTROLS} controls`);
}

/**
 * @param {Puzzle} puzzle
 * @param {number[][]} masks
 * @returns {Puzzle}
 */
function asDials(puzzle, masks) {
  const { cells, states, mode } = puzzle;
  refuseTooMany(cells.length, masks.length);
  if (cells.includes(HOLE)) throw cannotShow("dials with holes");
  if (mode !== "free" && mode !== "bounded") throw cannotShow(`dials in the mode “${mode}”`);
  const symbols = puzzle.symbols ?? (states > MAX_STATES ? undefined : range(0, states - 1).map(String));
  return { ...puzzle, lengths: [cells.length], symbols, masks, pattern: USUAL.pattern, locked: undefined };
}

/** @param {Puzzle} puzzle */
function asBoard(puzzle) {
  const rows = puzzle.lengths.length;
  const cols = width(puzzle);
  if (Math.max(rows, cols) > MAX_SIDE)
    throw cannotShow(`${rows}×${cols} cells, but only up to ${MAX_SIDE}×${MAX_SIDE}`);
  if (puzzle.sizes || puzzle.states > MAX_STATES) throw cannotShow("such dials without masks");
  if (puzzle.mode === "bounded") throw cannotShow("end stops without masks");
  // With two states, a press backwards is the same as one forwards.
  if (puzzle.reversible && puzzle.states > 2) throw cannotShow("presses backwards without masks");
  return { ...puzzle, reversible: false };
}
