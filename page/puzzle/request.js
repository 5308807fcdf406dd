// A puzzle in the API's terms.

import { alphabet, HOLE, symbol, UNCOUNTED } from "./puzzle.js";
import { places } from "./shape.js";

/**
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 *
 * @typedef {object} Request
 * @property {string[]} board
 * @property {string | string[]} goal
 * @property {string} [game]
 * @property {number | number[]} [states]
 * @property {string[]} [symbols]
 * @property {import("./puzzle.js").Pattern} [pattern]
 * @property {boolean} [wrap]
 * @property {string} [layout]
 * @property {string} [mode]
 * @property {string} [first]
 * @property {boolean} [reversible]
 * @property {{row: number, col: number}[]} [locked]
 * @property {number[][]} [buttons]
 * @property {number[][]} [masks]
 */

/**
 * Words stand apart in a row, and single characters together.
 * @param {string[]} symbols
 */
const separator = (symbols) => (symbols.some((name) => [...name].length > 1) ? " " : "");

/**
 * The field that names the states.
 * @param {import("./puzzle.js").Named} rules
 */
export function statesField({ states, symbols }) {
  if (symbols) return { symbols };
  if (states > 3) return { states };
  return { game: states === 2 ? "lights_out" : "flipflop" };
}

/**
 * It leaves out the rules that are the API's defaults.
 * @param {Puzzle} puzzle
 */
export function toRequest(puzzle) {
  const goal = Array.isArray(puzzle.goal) ? toRows(puzzle, puzzle.goal) : symbol(puzzle, puzzle.goal);
  /** @type {Request} */
  const request = { board: toRows(puzzle, puzzle.cells), ...statesField(puzzle), goal };
  if (puzzle.sizes) request.states = puzzle.sizes;
  if (puzzle.pattern !== "plus") request.pattern = puzzle.pattern;
  if (puzzle.wrap) request.wrap = true;
  if (puzzle.layout !== "grid") request.layout = puzzle.layout;
  if (puzzle.mode !== "free") request.mode = puzzle.mode;
  if (puzzle.first) request.first = puzzle.first;
  if (puzzle.reversible) request.reversible = true;
  if (puzzle.locked?.length) {
    const all = places(puzzle);
    request.locked = puzzle.locked.map((cell) => ({ row: all[cell].row, col: all[cell].col }));
  }
  if (puzzle.buttons) request.buttons = puzzle.buttons;
  if (puzzle.masks) request.masks = puzzle.masks;
  return request;
}

/**
 * @param {Puzzle} puzzle
 * @param {number[]} cells Its board or its goal.
 */
function toRows(puzzle, cells) {
  const symbols = alphabet(puzzle);
  /** @type {Record<number, string>} */
  const marks = { [HOLE]: "_", [UNCOUNTED]: "?" };
  const written = cells.map((state) => symbols[state] ?? marks[state]);
  const rows = [];
  for (const length of puzzle.lengths) rows.push(written.splice(0, length).join(separator(symbols)));
  return rows;
}

/**
 * Reads rows as the API's answers write them: in the request's own `symbols`, or else in RGB or lower-case hex.
 * @param {string[]} rows
 * @param {string[]} [symbols]
 * @returns {import("./puzzle.js").Grid}
 */
export function fromRows(rows, symbols) {
  const written = rows.map((row) => (symbols && separator(symbols) ? row.split(" ") : [...row]));
  return { lengths: written.map((row) => row.length), cells: written.flat().map((cell) => stateOf(cell, symbols)) };
}

/**
 * The state that a cell or a goal of an answer stands for.
 * @param {string} name
 * @param {string[]} [symbols]
 */
export function stateOf(name, symbols) {
  if (symbols?.includes(name)) return symbols.indexOf(name);
  /** @type {Record<string, number>} */
  const usual = { _: HOLE, "?": UNCOUNTED, off: 0, on: 1, R: 0, G: 1, B: 2 };
  return usual[name] ?? Number.parseInt(name, 16);
}
