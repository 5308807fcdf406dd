// The forms that change a board as it stands, and its rules. Each change can be undone.

import { element, fill, input, on, select } from "../common/dom.js";
import { range } from "../common/numbers.js";
import { model, replace, scopes, watch } from "../model/model.js";
import { patterns } from "../puzzle/press.js";
import {
  carriedGoal,
  goalFrom,
  goals,
  HOLE,
  hasDials,
  LAYOUTS,
  MAX_ORDERED,
  MAX_SIDE,
  MAX_STATES,
  MODES,
  spoken,
} from "../puzzle/puzzle.js";
import { blank, cellAt, hasSide, places, side, tiles, width } from "../puzzle/shape.js";
import { remarkOnChanges } from "./state.js";

/**
 * @typedef {import("../puzzle/puzzle.js").Puzzle} Puzzle
 * @typedef {import("../puzzle/puzzle.js").Goal} Goal
 */

/** @type {Record<string, number>} */
const LONGEST_SIDES = { hex: MAX_SIDE / 2, cube: MAX_SIDE / 4 };
/** @type {Record<string, number>} */
const USUAL_SIDES = { hex: 4, cube: 3 };
const USUAL_ROWS = 6;

/** The goal that each number of states had when it was left, so that going back to it loses nothing. */
const earlierGoals = scopes.game.own(/** @type {Record<number, Goal>} */ ({}));

/**
 * Makes a new puzzle of the position. Whose turn it was belongs to the game that was played, and so is left behind.
 * @param {(position: Puzzle) => Puzzle} change
 */
function edit(change) {
  if (model.position) replace({ ...change(model.position), first: "" });
}

/**
 * Advances one cell alone, or cuts it out. A hole becomes a cell again.
 * @param {number} cell
 */
export function paint(cell) {
  edit((old) => {
    const state = old.cells[cell];
    const cuts = input("edit-holes").checked && old.layout !== "cube" && tiles(old) > 1 && state !== HOLE;
    return { ...old, cells: old.cells.with(cell, cuts ? HOLE : (state + 1) % old.states) };
  });
}

/**
 * The sides that the page can show and that the mode allows, with the one that the board has.
 * @param {string} layout
 * @param {string} mode
 * @param {number} own
 * @param {number} across The side that stays.
 */
function sides(layout, mode, own, across) {
  const all = range(1, LONGEST_SIDES[layout] ?? MAX_SIDE);
  const allowed = all.filter((each) => mode === "free" || tiles(blank(layout, each, across)) <= MAX_ORDERED);
  return allowed.includes(own) ? allowed : [...allowed, own];
}

/** @param {Puzzle} puzzle */
function show(puzzle) {
  const { states, layout, mode } = puzzle;
  const rows = side(puzzle);
  const cols = width(puzzle);
  fill(select("edit-rows"), sides(layout, mode, rows, cols), rows);
  fill(select("edit-cols"), sides("grid", mode, cols, rows), cols);
  fill(select("edit-states"), range(2, MAX_STATES), states);
  fill(select("edit-goal"), goals(states), puzzle.goal, (goal) => `All ${spoken(puzzle, goal)}`);
  fill(select("edit-layout"), Object.keys(LAYOUTS), layout, (name) => LAYOUTS[name]);
  const patternName = (/** @type {string} */ name) => name[0].toUpperCase() + name.slice(1).replace("_", " and ");
  fill(select("edit-pattern"), patterns(layout), puzzle.pattern, patternName);

  const isTooLargeFor = (/** @type {string} */ name) => name !== "free" && tiles(puzzle) > MAX_ORDERED;
  fill(select("edit-mode"), Object.keys(MODES), mode, (name) =>
    isTooLargeFor(name) ? `${MODES[name]} (up to ${MAX_ORDERED} cells)` : MODES[name],
  );
  for (const option of select("edit-mode").options) option.disabled = isTooLargeFor(option.value);

  element("edit-rows-name").textContent = hasSide(layout) ? "Side" : "Rows";
  select("edit-cols").disabled = hasSide(layout);
  input("edit-holes").disabled = layout === "cube";
  input("edit-wrap").checked = puzzle.wrap;
  input("edit-wrap").disabled = layout !== "grid";
}

/**
 * The board in the form's layout and size, with the cells that still fit.
 * @param {Puzzle} old
 * @returns {import("../puzzle/puzzle.js").Grid}
 */
function reshaped(old) {
  const layout = select("edit-layout").value;
  const rows = Number(select("edit-rows").value);
  const cols = Number(select("edit-cols").value);
  if (hasSide(layout) || hasSide(old.layout)) {
    if (layout === old.layout) return rows === side(old) ? old : blank(layout, rows, rows);
    const usual = USUAL_SIDES[layout] ?? USUAL_ROWS;
    return blank(layout, usual, usual);
  }
  const { lengths } = blank(layout, rows, cols);
  const cells = places({ lengths, layout }).map((place) =>
    place.col < (old.lengths[place.row] ?? 0) ? old.cells[cellAt(old, place)] : 0,
  );
  return { lengths, cells };
}

/**
 * The goal that goes with the form's states and mode.
 * @param {Puzzle} old
 * @param {number} states
 * @param {string} mode
 * @returns {Goal}
 */
function goalFor(old, states, mode) {
  if (states !== old.states) {
    earlierGoals.value = { ...earlierGoals.value, [old.states]: old.goal };
    return earlierGoals.value[states] ?? carriedGoal(old, states);
  }
  // With no lit cell left to press, these modes can only end dark.
  const endsDark = mode !== old.mode && (mode === "lit" || mode === "alternate");
  const goal = endsDark ? 0 : goalFrom(select("edit-goal").value);
  if (goal !== old.goal) earlierGoals.value = {};
  return goal;
}

/**
 * The puzzle under the form's rules.
 * @param {Puzzle} old
 * @returns {Puzzle}
 */
function withRules(old) {
  const layout = select("edit-layout").value;
  const mode = select("edit-mode").value;
  const pattern = select("edit-pattern").value;
  const states = Number(select("edit-states").value);
  const { lengths, cells } = reshaped(old);
  return {
    ...old,
    lengths,
    cells: cells.map((state) => Math.min(state, states - 1)),
    states,
    symbols: states === old.states ? old.symbols : undefined,
    goal: goalFor(old, states, mode),
    layout,
    mode,
    pattern: patterns(layout).includes(pattern) ? pattern : "plus",
    wrap: layout === "grid" && input("edit-wrap").checked,
  };
}

watch(() => {
  const now = model.position;
  if (!now) return;
  element("board-forms").hidden = hasDials(now);
  if (!hasDials(now)) show(now);
});
element("rules").addEventListener("change", ({ target }) => {
  const old = model.position;
  edit(withRules);
  if (target !== select("edit-goal")) remarkOnChanges(old, ["goal"]);
});
on("edit-clear", "click", () => {
  // A cube keeps the holes around its net.
  edit((old) => ({ ...old, cells: old.cells.map((state) => (old.layout === "cube" && state === HOLE ? HOLE : 0)) }));
});
