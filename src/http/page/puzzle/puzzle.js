// A puzzle as the page holds it, and its form as a request.

import { range } from "../common/dom.js";

/**
 * @typedef {number | "any"} Goal
 * @typedef {{lengths: number[], cells: number[]}} Grid The length of each row, and each cell's state or `HOLE`.
 * @typedef {{states: number, goal: Goal, pattern: string, wrap: boolean, layout: string, mode: string, first: string}} Rules
 * @typedef {Grid & Rules} Puzzle In the mode `alternate`, `first` is the kind of the next press, or empty for either.
 */

export const HOLE = -1;
/** The service takes larger boards, but they are too small to press. */
export const MAX_SIDE = 32;
/** The service's limit where order matters. */
export const MAX_ORDERED = 64;

/** @type {Rules} */
export const USUAL = { states: 2, goal: 1, pattern: "plus", wrap: false, layout: "grid", mode: "free", first: "" };

/** @type {Record<string, string>} */
export const LAYOUTS = {
  grid: "Squares",
  hex: "Hexagon",
  hex_odd_rows: "Hex, odd rows",
  hex_even_rows: "Hex, even rows",
  cube: "Cube",
};
/** @type {Record<string, string>} */
export const MODES = { free: "Any cell", lit: "Lit only", unlit: "Unlit only", alternate: "Lit, unlit in turn" };

/** @param {Grid} grid */
export const width = ({ lengths }) => Math.max(...lengths);

/** @param {Grid} grid */
export const tiles = ({ cells }) => cells.filter((state) => state !== HOLE).length;

/** Each cell's row and column, and `x`: its distance from the left in half cells. @param {Grid & {layout: string}} grid */
export function places(grid) {
  const cols = width(grid);
  return grid.lengths.flatMap((length, row) => {
    const indent = { hex: cols - length, hex_odd_rows: row % 2, hex_even_rows: 1 - (row % 2) }[grid.layout] ?? 0;
    return range(0, length - 1).map((col) => ({ row, col, x: indent + 2 * col }));
  });
}

/** @param {Grid} grid @param {{row: number, col: number}} place */
export const cellAt = ({ lengths }, { row, col }) => lengths.slice(0, row).reduce((sum, length) => sum + length, col);

/** A dark board. A hexagon and a cube have just a side, which is `rows`. @param {string} layout @param {number} rows @param {number} cols @returns {Grid} */
export function blank(layout, rows, cols) {
  const lengths =
    layout === "hex"
      ? range(1 - rows, rows - 1).map((row) => 2 * rows - 1 - Math.abs(row))
      : layout === "cube"
        ? Array(3 * rows).fill(4 * rows)
        : Array(rows).fill(cols);
  /** @type {(at: number) => boolean} */
  const isBeside = (at) => layout === "cube" && Math.floor(at / rows) !== 1;
  return {
    lengths,
    cells: places({ lengths, cells: [], layout }).map(({ row, col }) => (isBeside(row) && isBeside(col) ? HOLE : 0)),
  };
}

/** The side of a hexagon or a cube, or else the rows. @param {Puzzle} puzzle */
export function side(puzzle) {
  const rows = puzzle.lengths.length;
  return { hex: Math.ceil(rows / 2), cube: Math.round(Math.sqrt(tiles(puzzle) / 6)) }[puzzle.layout] ?? rows;
}

/** @param {Puzzle} puzzle */
export function isSolved({ cells, goal }) {
  const states = cells.filter((state) => state !== HOLE);
  return states.every((state) => state === (goal === "any" ? states[0] : goal));
}

/** The API's name for a state or a goal. @param {number} states @param {Goal} state */
export function symbol(states, state) {
  if (state === "any") return state;
  if (state === HOLE) return "hole";
  return states === 2 ? ["off", "on"][state] : states === 3 ? "RGB"[state] : state.toString(16);
}

/** A state in words. @param {number} states @param {Goal} state */
export const spoken = (states, state) =>
  state === "any" ? "alike" : (states === 3 && ["red", "green", "blue"][state]) || symbol(states, state);

/** The goals to choose from, the usual one first. @param {number} states @returns {Goal[]} */
export const goals = (states) => [...range(0, states - 1).reverse(), "any"];

/** The goal that a choice among `goals` stands for, or else the usual one. @param {number} states @param {string} chosen */
export const goalFrom = (states, chosen) => goals(states).find((goal) => String(goal) === chosen) ?? states - 1;

/** Reads rows as the API's answers write them: in RGB, or in lower-case hex. @param {string[]} board @returns {Grid} */
export function grid(board) {
  const state = (/** @type {string} */ cell) =>
    cell === "_" ? HOLE : "RGB".includes(cell) ? "RGB".indexOf(cell) : parseInt(cell, 16);
  return { lengths: board.map((row) => row.length), cells: [...board.join("")].map(state) };
}

/** The fields of a request that are not the usual ones. @param {Rules} rules */
export function fields({ states, goal, pattern, wrap, layout, mode, first }) {
  return {
    ...(states > 3 ? { states } : { game: states === 2 ? "lights_out" : "flipflop" }),
    goal: symbol(states, goal),
    ...(pattern !== "plus" && { pattern }),
    ...(wrap && { wrap }),
    ...(layout !== "grid" && { layout }),
    ...(mode !== "free" && { mode }),
    ...(first && { first }),
  };
}

/** @param {Puzzle} puzzle */
export function request(puzzle) {
  const symbols = puzzle.cells.map((state) =>
    state === HOLE ? "_" : puzzle.states === 2 ? state : symbol(puzzle.states, state),
  );
  return { board: puzzle.lengths.map((length) => symbols.splice(0, length).join("")), ...fields(puzzle) };
}
