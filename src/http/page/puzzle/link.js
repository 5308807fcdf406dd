// Puzzles as text: in a link, or pasted. The service reads the board, in any spelling.

import { Failure, post } from "../service/api.js";
import { mayPress, patterns, press } from "./press.js";
import { goals, grid, LAYOUTS, MAX_ORDERED, MAX_SIDE, MODES, request, symbol, tiles, width } from "./puzzle.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */

/** The request's fields as a query string, and the cells that have been pressed. @param {Puzzle} puzzle @param {number[]} presses */
export function query(puzzle, presses = []) {
  const { board, ...rest } = request(puzzle);
  const all = { board: board.join("/"), ...rest, ...(presses.length > 0 && { presses: presses.join(".") }) };
  return Object.entries(all)
    .map((field) => field.join("="))
    .join("&");
}

/** @param {string} text @param {object} fields @param {string} mode @param {AbortSignal} signal */
async function read(text, fields, mode, signal) {
  if (/^\s*\d+(x\d+)?:/i.test(text))
    throw new Error("A Flip game ID has buttons of its own, which this page cannot show. Post it to the API.");
  let board = text;
  try {
    if (text.trimStart().startsWith("[")) board = JSON.parse(text);
  } catch {
    // The service knows other lists too.
  }
  const answer = await post("check", { ...fields, board, compact: true, timeout_ms: 50 }, signal);
  const found = grid(answer.board);
  const [rows, cols] = [found.lengths.length, width(found)];
  if (Math.max(rows, cols) > MAX_SIDE)
    throw new Error(
      `The board is ${rows}×${cols}, and this page shows up to ${MAX_SIDE}×${MAX_SIDE}. Post it to the API.`,
    );
  if (mode !== "free" && tiles(found) > MAX_ORDERED)
    throw new Error(`“${MODES[mode]}” takes at most ${MAX_ORDERED} cells, and the board has ${tiles(found)}.`);
  return { ...found, states: answer.remaining.states };
}

/**
 * A pasted board under the rules of `puzzle`. Its symbols say which game it is, as far as they can: R, G and B are
 * FlipFlop, and so 0 and 1 are not.
 * @param {string} text
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle>}
 */
export async function fromText(text, puzzle, signal) {
  const letters = text.replace(/[^a-z]/gi, "");
  const couldBeHex = puzzle.states > 10 && !/[^a-f]/i.test(letters);
  const isColours = /^[rgb]+$/i.test(letters) && !couldBeHex;
  /** @type {(states: number | null, layout: string) => Promise<Puzzle>} */
  const under = async (states, layout) => {
    const found = await read(text, { states, layout }, puzzle.mode, signal).catch((error) => {
      const code = error instanceof Failure ? error.code : "";
      if (code === "ambiguous_board" && !states && puzzle.states > 2) return under(puzzle.states, layout);
      if (["ragged_board", "invalid_field"].includes(code) && layout !== "grid")
        return under(states, "grid").catch(() => Promise.reject(error));
      throw error;
    });
    return { ...puzzle, layout, goal: found.states === puzzle.states ? puzzle.goal : found.states - 1, ...found };
  };
  return under(
    isColours ? 3 : couldBeHex || (puzzle.states > 3 && /\d/.test(text)) ? puzzle.states : null,
    puzzle.layout,
  );
}

/** @param {string} link @param {AbortSignal} signal @returns {Promise<{puzzle: Puzzle, presses: number[]}>} */
export async function fromQuery(link, signal) {
  const given = Object.fromEntries(new URLSearchParams(link));
  /** @type {<T>(what: string, text: string, choices: T[], name?: (choice: T) => string) => T} */
  const among = (what, text, choices, name = String) => {
    const found = choices.find((choice) => name(choice).toLowerCase() === text.toLowerCase());
    if (found !== undefined) return found;
    throw new Error(
      `The link's ${what} is “${text}”. It must be one of ${choices.map(name).filter(Boolean).join(", ") || "none"}.`,
    );
  };
  for (const field of Object.keys(given))
    among("field", field, ["board", "game", "states", "goal", "pattern", "wrap", "layout", "mode", "first", "presses"]);
  const layout = among("layout", given.layout ?? "grid", Object.keys(LAYOUTS));
  const mode = among("mode", given.mode ?? "free", Object.keys(MODES));
  const rules = {
    layout,
    pattern: among("pattern", given.pattern ?? "plus", patterns(layout)),
    wrap: among("wrap", given.wrap ?? "false", [true, false]),
  };
  const first = among("first press", given.first ?? "", mode === "alternate" ? ["", "lit", "unlit"] : [""]);
  // The service ignores `-`, `_` and spaces in a game's name.
  const game =
    given.game &&
    among("game", given.game.replace(/[-_ ]/g, ""), ["lights_out", "flipflop"], (name) => name.replace("_", ""));
  const found = await read(given.board ?? "", { game, states: given.states, ...rules }, mode, signal);
  const named = (/** @type {import("./puzzle.js").Goal} */ state) => symbol(found.states, state);
  const goal = given.goal === undefined ? found.states - 1 : among("goal", given.goal, goals(found.states), named);

  const [puzzle, presses] = [{ ...found, ...rules, mode, first, goal }, given.presses ? given.presses.split(".") : []];
  presses.reduce((now, cell, at) => {
    if (/^\d+$/.test(cell) && mayPress(now, Number(cell))) return press(now, Number(cell));
    throw new Error(`Move ${at + 1} of the link, “${cell}”, cannot be played.`);
  }, puzzle);
  return { puzzle, presses: presses.map(Number) };
}
