// A puzzle as the page holds it. It is either a board of cells to press, or a row of dials with controls.

import { range } from "../common/numbers.js";

/**
 * @typedef {number | "any"} Alike A goal that is the same for every cell.
 * @typedef {Alike | number[]} Goal A list has a state for each cell, or `UNCOUNTED`, or `HOLE`.
 * @typedef {string | number[][]} Pattern A name, or the rows and columns from a press to each cell that it moves.
 *
 * @typedef {object} Grid
 * @property {number[]} lengths The length of each row.
 * @property {number[]} cells Each cell's state, or `HOLE`.
 *
 * @typedef {object} Rules The names are the API's.
 * @property {number} states For dials with `sizes`, the most that any has.
 * @property {Goal} goal
 * @property {Pattern} pattern
 * @property {boolean} wrap
 * @property {string} layout
 * @property {string} mode
 * @property {string} first In the mode `alternate`, the kind of the next press, or empty for either.
 * @property {string[]} [symbols] The names of the states, unless they are the usual ones.
 * @property {number[]} [locked] The cells that cannot be pressed.
 * @property {number[][]} [buttons] In place of the pattern: for each cell, those that a press of it moves.
 * @property {number[]} [sizes] How many positions each dial has, if that is set dial by dial.
 * @property {number[][]} [masks] Only dials have them: for each control, how far it moves each dial.
 * @property {boolean} [reversible] Whether the controls of dials work both ways.
 *
 * @typedef {Grid & Rules} Puzzle
 * @typedef {Puzzle & {masks: number[][]}} Dials
 */

export const HOLE = -1;
/** In a goal, a cell that may end in any state. */
export const UNCOUNTED = -2;
/** The most states of a board, and of dials that have names or end stops. */
export const MAX_STATES = 16;
/** The service takes larger boards, but they are too small to press. */
export const MAX_SIDE = 32;
/** The service's limit on cells where order matters. */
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
/**
 * The modes of a board. Dials have `free` and `bounded`.
 * @type {Record<string, string>}
 */
export const MODES = { free: "Any cell", lit: "Lit only", unlit: "Unlit only", alternate: "Lit, unlit in turn" };

/**
 * @param {Puzzle} puzzle
 * @returns {puzzle is Dials}
 */
export const hasDials = (puzzle) => puzzle.masks !== undefined;

/**
 * How many states one cell has.
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
export const sizeOf = ({ sizes, states }, cell) => sizes?.[cell] ?? states;

/**
 * What the goal wants of one cell.
 * @param {Pick<Rules, "goal">} rules
 * @param {number} cell
 */
export const goalOf = ({ goal }, cell) => (Array.isArray(goal) ? goal[cell] : goal);

/** @param {Puzzle} puzzle */
export function isSolved(puzzle) {
  const first = puzzle.cells.find((state) => state !== HOLE);
  return puzzle.cells.every((state, cell) => {
    const wanted = goalOf(puzzle, cell);
    return state === HOLE || wanted === UNCOUNTED || state === (wanted === "any" ? first : wanted);
  });
}

/** @typedef {Pick<Rules, "states" | "symbols">} Named */

/**
 * How each state is written in a board.
 * @param {Named} rules
 */
export function alphabet({ states, symbols }) {
  if (symbols) return symbols;
  if (states === 3) return ["R", "G", "B"];
  const radix = states > MAX_STATES ? 10 : 16;
  return range(0, states - 1).map((state) => state.toString(radix));
}

/**
 * The API's name for a state or a goal.
 * @param {Named} rules
 * @param {Alike} state
 */
export function symbol(rules, state) {
  if (state === "any") return state;
  if (state === HOLE) return "hole";
  if (state === UNCOUNTED) return "?";
  if (rules.states === 2 && !rules.symbols) return ["off", "on"][state];
  return alphabet(rules)[state];
}

/**
 * A state or a goal in words.
 * @param {Named} rules
 * @param {Alike} state
 */
export function spoken(rules, state) {
  if (state === "any") return "alike";
  if (state === UNCOUNTED) return "does not matter";
  if (rules.states === 3 && !rules.symbols && state !== HOLE) return ["red", "green", "blue"][state];
  return symbol(rules, state);
}

/**
 * The goals to choose from, the usual one first.
 * @param {number} states
 * @returns {Alike[]}
 */
export const goals = (states) => [...range(0, states - 1).reverse(), "any"];

/**
 * The goal that a menu of `goals` has as its value.
 * @param {string} value
 * @returns {Alike}
 */
export const goalFrom = (value) => (value === "any" ? value : Number(value));

/**
 * A state in a form that suits any number of states: the last stays the last, and the middle of plates the middle.
 * @typedef {Alike | "last" | "middle"} Meant
 */

/**
 * @param {Pick<Rules, "states" | "masks">} rules
 * @param {Alike} state
 * @returns {Meant}
 */
export function meantBy({ states, masks }, state) {
  if (state === states - 1) return "last";
  return masks && state === (states - 1) / 2 ? "middle" : state;
}

/**
 * @param {Meant} meant
 * @param {number} states
 * @returns {Alike}
 */
export function among(meant, states) {
  if (meant === "any") return meant;
  if (meant === "middle") return Math.floor((states - 1) / 2);
  return meant === "last" ? states - 1 : Math.min(meant, states - 1);
}
