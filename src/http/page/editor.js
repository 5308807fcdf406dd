// The forms that change a puzzle's cells and rules.

import { Line } from "./api.js";
import { fill, input, range, select, textarea } from "./dom.js";
import { fromText, goalFrom, goals, HOLE, MAX_SIDE, PATTERNS, spoken } from "./puzzle.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */

const line = new Line();

/** @param {Puzzle} puzzle */
export function show({ rows, cols, states, goal, pattern, wrap }) {
  fill("edit-rows", range(1, MAX_SIDE), rows);
  fill("edit-cols", range(1, MAX_SIDE), cols);
  fill("edit-states", range(2, 16), states);
  fill("edit-goal", goals(states), goal, (each) => `All ${spoken(states, each)}`);
  fill("edit-pattern", PATTERNS, pattern, (name) => name[0].toUpperCase() + name.slice(1).replace("_", " and "));
  input("edit-wrap").checked = wrap;
}

/** The puzzle under the form's rules, with the cells that still fit. @param {Puzzle} old @returns {Puzzle} */
export function withRules(old) {
  const [rows, cols, states] = ["rows", "cols", "states"].map((name) => Number(select(`edit-${name}`).value));
  const cells = range(0, rows * cols - 1).map((cell) => {
    const [row, col] = [Math.floor(cell / cols), cell % cols];
    return row < old.rows && col < old.cols ? Math.min(old.cells[row * old.cols + col], states - 1) : 0;
  });
  const goal = states === old.states ? goalFrom(states, select("edit-goal").value) : states - 1;
  return { rows, cols, cells, states, goal, pattern: select("edit-pattern").value, wrap: input("edit-wrap").checked };
}

/** @param {Puzzle} puzzle */
export const withText = (puzzle) => fromText(line, textarea("edit-text").value, puzzle);

/** @param {Puzzle} puzzle @returns {Puzzle} */
export const cleared = (puzzle) => ({ ...puzzle, cells: puzzle.cells.map(() => 0) });

/** Advances one cell alone, or cuts it out. A hole becomes a cell again. @param {Puzzle} puzzle @param {number} cell @returns {Puzzle} */
export function paint(puzzle, cell) {
  const state = puzzle.cells[cell];
  const next = state !== HOLE && input("edit-holes").checked ? HOLE : (state + 1) % puzzle.states;
  return { ...puzzle, cells: puzzle.cells.with(cell, next) };
}
