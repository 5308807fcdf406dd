// A puzzle as the page holds it. It is either a board of cells to press, or a row of dials with controls.

import { range } from "../common/numbers.js";

/**
 * @typedef {number | "any"} Goal
 *
 * @typedef {object} Grid
 * @property {number[]} lengths The length of each row.
 * @property {number[]} cells Each cell's state, or `HOLE`.
 *
 * @typedef {object} Rules The names are the API's.
 * @property {number} states
 * @property {Goal} goal
 * @property {string} pattern
 * @property {boolean} wrap
 * @property {string} layout
 * @property {string} mode
 * @property {string} first In the mode `alternate`, the kind of the next press, or empty for either.
 * @property {string[]} [symbols] The names of the states, unless they are the usual ones.
 * @property {number[][]} [masks] Only dials have them: for each control, how far it moves each dial.
 * @property {boolean} [reversible] Whether the controls of dials work both ways.
 *
 * @typedef {Grid & Rules} Puzzle
 * @typedef {Puzzle & {masks: number[][]}} Dials
 */

export const HOLE = -1;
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

/** @param {Puzzle} puzzle */
export function isSolved({ cells, goal }) {
  const states = cells.filter((state) => state !== HOLE);
  const wanted = goal === "any" ? states[0] : goal;
  return states.every((state) => state === wanted);
}

/** @typedef {Pick<Rules, "states" | "symbols">} Named */

/**
 * How each state is written in a board.
 * @param {Named} rules
 */
export function alphabet({ states, symbols }) {
  if (symbols) return symbols;
  if (states === 3) return ["R", "G", "B"];
  return range(0, states - 1).map((state) => state.toString(16));
}

/**
 * The API's name for a state or a goal.
 * @param {Named} rules
 * @param {Goal} state
 */
export function symbol(rules, state) {
  if (state === "any") return state;
  if (state === HOLE) return "hole";
  if (rules.states === 2 && !rules.symbols) return ["off", "on"][state];
  return alphabet(rules)[state];
}

/**
 * A state or a goal in words.
 * @param {Named} rules
 * @param {Goal} state
 */
export function spoken(rules, state) {
  if (state === "any") return "alike";
  if (rules.states === 3 && !rules.symbols && state !== HOLE) return ["red", "green", "blue"][state];
  return symbol(rules, state);
}

/**
 * The goals to choose from, the usual one first.
 * @param {number} states
 * @returns {Goal[]}
 */
export const goals = (states) => [...range(0, states - 1).reverse(), "any"];

/**
 * The goal that a menu of `goals` has as its value.
 * @param {string} value
 * @returns {Goal}
 */
export const goalFrom = (value) => (value === "any" ? value : Number(value));

/**
 * What a goal becomes with another number of states. The last state stays the last, and any other stays as it is.
 * @param {Rules} old
 * @param {number} states
 * @returns {Goal}
 */
export function carriedGoal({ goal, states: oldStates }, states) {
  if (goal === "any") return goal;
  return goal === oldStates - 1 ? states - 1 : Math.min(goal, states - 1);
}
