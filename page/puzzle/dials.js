// Rows of linked dials: their names, and the ready shapes to start from.

import { range } from "../common/numbers.js";
import { MAX_STATES, USUAL } from "./puzzle.js";

/**
 * @typedef {import("./puzzle.js").Dials} Dials
 * @typedef {(control: number, dial: number, count: number) => number} Linkage How far a control moves a dial.
 *
 * @typedef {object} Shape
 * @property {number} count The usual number of dials.
 * @property {Pick<Dials, "states" | "goal" | "mode" | "reversible">} rules
 * @property {Linkage} linkage
 */

export const MAX_DIALS = 16;
export const MAX_POSITIONS = 360;
/** Each control has a letter. */
export const MAX_CONTROLS = 26;

/** @type {(control: number, dial: number) => number} */
export const ownDial = (control, dial) => Number(dial === control);
/** @type {Linkage} */
const withNeighbours = (control, dial) => Number(Math.abs(dial - control) <= 1);
/** @type {Linkage} */
const withNextRound = (control, dial, count) => Number(dial === control || dial === (control + 1) % count);
/**
 * Each plate drags the next: in turn along with it, and against it.
 * @type {Linkage}
 */
const draggingNext = (control, dial) => (dial === control + 1 ? (-1) ** control : Number(dial === control));

/**
 * The ways in which the page itself links dials.
 * @type {Linkage[]}
 */
export const LINKAGES = [ownDial, withNeighbours, withNextRound, draggingNext];

/** @type {Record<string, Shape>} */
export const SHAPES = {
  Statues: { count: 4, rules: { states: 4, goal: "any", mode: "free", reversible: false }, linkage: withNeighbours },
  Levers: { count: 6, rules: { states: 2, goal: 1, mode: "free", reversible: false }, linkage: withNeighbours },
  Rings: { count: 3, rules: { states: 6, goal: 0, mode: "free", reversible: true }, linkage: withNextRound },
  "Sliding plates": {
    count: 5,
    rules: { states: 7, goal: 3, mode: "bounded", reversible: true },
    linkage: draggingNext,
  },
};

/** @param {number} control */
export const controlName = (control) => String.fromCharCode("A".charCodeAt(0) + control);

/**
 * Players count a few positions from 1. Many, such as degrees, have no names and count from 0.
 * @param {number} states
 */
export function positionNames(states) {
  if (states > MAX_STATES) return undefined;
  return states === 2 ? ["down", "up"] : range(1, states).map(String);
}

/**
 * What each dial is drawn as, and called.
 * @param {Dials} dials
 */
export function kindOf({ states, mode }) {
  if (states === 2) return "lever";
  return mode === "bounded" ? "plate" : "dial";
}

/**
 * The masks of so many dials, with a control for each.
 * @param {Linkage} linkage
 * @param {number} count
 */
export function masksOf(linkage, count) {
  const all = range(0, count - 1);
  return all.map((control) => all.map((dial) => linkage(control, dial, count)));
}

/**
 * A shape's dials, each at its first position.
 * @param {Shape} shape
 * @param {number} count
 * @returns {Dials}
 */
export function dialsOf({ rules, linkage }, count) {
  const symbols = positionNames(rules.states);
  return { ...USUAL, ...rules, symbols, lengths: [count], cells: Array(count).fill(0), masks: masksOf(linkage, count) };
}
