// Gives a board another size or other rules, and loses nothing on the way.

import { offsetsOf, patterns } from "../puzzle/press.js";
import { among, HOLE, meantBy, UNCOUNTED } from "../puzzle/puzzle.js";
import { blank, hasSide, places, side, width } from "../puzzle/shape.js";
import { CutOffs } from "./cutoffs.js";

/**
 * @typedef {import("../puzzle/puzzle.js").Puzzle} Puzzle
 * @typedef {import("../puzzle/puzzle.js").Alike} Alike
 * @typedef {import("../puzzle/puzzle.js").Meant} Meant
 *
 * @typedef {object} Change What one menu asks for.
 * @property {number} [rows] Or the side.
 * @property {number} [cols]
 * @property {number} [states]
 * @property {string} [layout]
 * @property {string} [mode]
 * @property {string} [pattern] A name, or `OWN`.
 * @property {Alike | typeof OWN} [goal]
 */

/** In a menu, a pattern or a goal that the player sets cell by cell. */
export const OWN = "own";

/**
 * Whether something is set cell by cell after a change.
 * @param {unknown} chosen What its menu asks for, or nothing if the change is another menu's.
 * @param {boolean} wasOwn
 */
export const isOwn = (chosen, wasOwn) => (chosen === undefined ? wasOwn : chosen === OWN);

/** @type {Record<string, number>} */
const USUAL_SIDES = { hex: 4, cube: 3 };
const USUAL_ROWS = 6;

/**
 * Boards in rows share their cells. Each size of hexagon or cube has cells of its own.
 * @param {string} layout
 * @param {number} ownSide
 */
const familyOf = (layout, ownSide) => (hasSide(layout) ? `${layout} ${ownSide}` : "rows");

/**
 * A name for each cell, which stays with it while the board changes.
 * @param {Pick<Puzzle, "lengths" | "cells" | "layout">} grid
 */
function keysOf(grid) {
  const family = familyOf(grid.layout, side(grid));
  return places(grid).map(({ row, col }) => `${family} ${row},${col}`);
}

/**
 * @param {Puzzle} old
 * @param {Change} change
 * @returns {Puzzle}
 */
export function reshaped(old, change) {
  const cutOffs = new CutOffs();
  noteAll(old, cutOffs);

  const { states = old.states, layout = old.layout, mode = old.mode } = change;
  const outline = outlineFor(layout, change, cutOffs);
  const keys = keysOf({ ...outline, layout });
  const fit = (/** @type {number} */ state) => Math.min(state, states - 1);
  const cells = keys.map((key, cell) => cutOffs.recall(`state ${key}`, outline.cells[cell], fit));
  const locked = [...keys.keys()].filter((cell) => cutOffs.recall(`locked ${keys[cell]}`, false));

  const alike = alikeGoalFor(old, change, states, cutOffs);
  const hasOwnGoal = isOwn(change.goal, Array.isArray(old.goal));
  const goal = hasOwnGoal ? keys.map((key) => ownGoalFor(key, states, alike, cutOffs)) : alike;

  const puzzle = {
    ...old,
    lengths: outline.lengths,
    cells,
    states,
    symbols: cutOffs.recall(`symbols ${states}`, /** @type {string[] | undefined} */ (undefined)),
    goal,
    layout,
    mode,
    locked,
    ...pressesFor(old, change, layout, cutOffs),
  };
  cutOffs.keep();
  return puzzle;
}

/**
 * @param {Puzzle} old
 * @param {CutOffs} cutOffs
 */
function noteAll(old, cutOffs) {
  for (const [cell, key] of keysOf(old).entries()) {
    cutOffs.note(`state ${key}`, old.cells[cell]);
    cutOffs.note(`locked ${key}`, old.locked?.includes(cell) ?? false);
    if (Array.isArray(old.goal)) cutOffs.note(`goal ${key}`, old.goal[cell]);
  }
  if (hasSide(old.layout)) {
    cutOffs.note(`side ${old.layout}`, side(old));
    // A pasted hexagon or net may have another outline than the usual one.
    cutOffs.note(`outline ${familyOf(old.layout, side(old))}`, { lengths: old.lengths, cells: old.cells });
  } else {
    cutOffs.note("rows", old.lengths.length);
    cutOffs.note("cols", width(old));
  }
  if (!Array.isArray(old.goal)) cutOffs.note("goal", old.goal, meantBy(old, old.goal));
  if (Array.isArray(old.pattern)) cutOffs.note("offsets", old.pattern);
  cutOffs.note(`symbols ${old.states}`, old.symbols ?? null);
  cutOffs.note("pattern", old.pattern);
  cutOffs.note("wrap", old.wrap);
}

/**
 * @param {string} layout
 * @param {Change} change
 * @param {CutOffs} cutOffs
 */
function outlineFor(layout, { rows, cols }, cutOffs) {
  if (!hasSide(layout)) {
    return blank(layout, rows ?? cutOffs.recall("rows", USUAL_ROWS), cols ?? cutOffs.recall("cols", USUAL_ROWS));
  }
  const ownSide = rows ?? cutOffs.recall(`side ${layout}`, USUAL_SIDES[layout]);
  return cutOffs.recall(`outline ${familyOf(layout, ownSide)}`, blank(layout, ownSide, ownSide));
}

/**
 * The goal for all cells alike. If the goal is set cell by cell, new cells get this one.
 * @param {Puzzle} old
 * @param {Change} change
 * @param {number} states
 * @param {CutOffs} cutOffs
 */
function alikeGoalFor(old, { goal, mode = old.mode }, states, cutOffs) {
  if (goal !== undefined && goal !== OWN) return goal;
  // With no lit cell left to press, these modes can only end dark. That stands until the player chooses another goal.
  const endsDark = (mode === "lit" || mode === "alternate") && (mode !== old.mode || old.goal === 0);
  return cutOffs.recallAs("goal", /** @type {Meant} */ ("last"), (meant) => (endsDark ? 0 : among(meant, states)));
}

/**
 * The goal of one cell or dial, where each has its own.
 * @param {string | number} key The cell's name, or the dial's number.
 * @param {number} states
 * @param {Alike} alike The goal for one that has none yet.
 * @param {CutOffs} cutOffs
 */
export function ownGoalFor(key, states, alike, cutOffs) {
  const usual = alike === "any" ? UNCOUNTED : alike;
  // A place that was a hole has no goal yet.
  const fit = (/** @type {number} */ state) => (state === HOLE ? usual : Math.min(state, states - 1));
  return cutOffs.recall(`goal ${key}`, usual, fit);
}

/**
 * @param {Puzzle} old
 * @param {Change} change
 * @param {string} layout
 * @param {CutOffs} cutOffs
 * @returns {Pick<Puzzle, "pattern" | "wrap" | "buttons">}
 */
function pressesFor(old, change, layout, cutOffs) {
  const isGrid = layout === "grid";
  const wrap = cutOffs.recall("wrap", false, (wraps) => wraps && isGrid);
  if (change.pattern === OWN) {
    return { wrap, buttons: undefined, pattern: cutOffs.recall("offsets", offsetsOf(old.pattern)) };
  }
  if (change.pattern) return { wrap, buttons: undefined, pattern: change.pattern };
  /** @param {Puzzle["pattern"]} pattern */
  const fit = (pattern) => (isGrid || patterns(layout).includes(String(pattern)) ? pattern : "plus");
  return { wrap, buttons: old.buttons, pattern: cutOffs.recall("pattern", old.pattern, fit) };
}
