// The forms that change a board as it stands, its goal and its rules. Each change can be undone.

import { Buttons } from "../board/buttons.js";
import { element, fill, input, on, select } from "../common/dom.js";
import { range } from "../common/numbers.js";
import { model, replace, watch } from "../model/model.js";
import { patterns } from "../puzzle/press.js";
import {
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
  UNCOUNTED,
} from "../puzzle/puzzle.js";
import { blank, hasSide, side, tiles, width, withPossibleMode } from "../puzzle/shape.js";
import { forgetCutOffs } from "./cutoffs.js";
import { OWN, reshaped } from "./reshape.js";
import { isEditing, remarkOnChanges } from "./state.js";

/** @typedef {import("../puzzle/puzzle.js").Puzzle} Puzzle */

/** @type {Record<string, number>} */
const LONGEST_SIDES = { hex: MAX_SIDE / 2, cube: MAX_SIDE / 4 };
/** The player's own pattern is set on a board that reaches so far from the press. A pasted one may reach further. */
const PATTERN_REACH = 3;
const PATTERN_SIDE = 2 * PATTERN_REACH + 1;
const PATTERN_OFFSETS = range(-PATTERN_REACH, PATTERN_REACH).flatMap((down, _, all) =>
  all.map((across) => [down, across]),
);
/** In the menu of patterns, the buttons of a game ID or a request. */
const LISTED = "listed";

const goalBoard = new Buttons(element("edit-goal-board"), paintGoal);
const patternBoard = new Buttons(element("edit-pattern-board"), paintPattern);

/**
 * Makes a new puzzle of the position. Whose turn it was belongs to the game that was played, and so is left behind.
 * @param {(position: Puzzle) => Puzzle} change
 */
function edit(change) {
  const old = model.position;
  if (!old) return;
  const changed = withHolesInStep({ ...change(old), first: "" });
  replace(withPossibleMode(changed));
  remarkOnChanges(changed, ["mode"]);
}

/**
 * A hole has no goal and no lock, and a cell that was a hole may end as it likes.
 * @param {Puzzle} puzzle
 * @returns {Puzzle}
 */
function withHolesInStep(puzzle) {
  const isHole = (/** @type {number} */ cell) => puzzle.cells[cell] === HOLE;
  const locked = puzzle.locked?.filter((cell) => !isHole(cell));
  if (!Array.isArray(puzzle.goal)) return { ...puzzle, locked };
  const wanted = puzzle.goal.map((state) => (state === HOLE ? UNCOUNTED : state));
  return { ...puzzle, locked, goal: wanted.map((state, cell) => (isHole(cell) ? HOLE : state)) };
}

/**
 * Advances one cell alone, cuts it out or locks it. A hole becomes a cell again.
 * @param {number} cell
 */
export function paint(cell) {
  const uses = (/** @type {string} */ tool) => input(tool).checked && !input(tool).disabled;
  edit((old) => {
    const state = old.cells[cell];
    if (uses("edit-locks") && state !== HOLE) {
      const locked = new Set(old.locked);
      if (locked.has(cell)) locked.delete(cell);
      else locked.add(cell);
      return { ...old, locked: [...locked].toSorted((a, b) => a - b) };
    }
    const cuts = uses("edit-holes") && tiles(old) > 1 && state !== HOLE;
    return { ...old, cells: old.cells.with(cell, cuts ? HOLE : (state + 1) % old.states) };
  });
}

/**
 * A click takes a cell of the goal through its states, and then to "does not matter".
 * @param {number} cell
 */
function paintGoal(cell) {
  edit((old) => {
    if (!Array.isArray(old.goal)) return old;
    const cycle = [...range(0, old.states - 1), UNCOUNTED];
    const next = cycle[(cycle.indexOf(old.goal[cell]) + 1) % cycle.length];
    return { ...old, goal: old.goal.with(cell, next) };
  });
}

/**
 * Adds an offset to the pattern or takes it out, unless it is the last.
 * @param {number} cell
 */
function paintPattern(cell) {
  const offset = PATTERN_OFFSETS[cell];
  edit((old) => {
    if (!Array.isArray(old.pattern)) return old;
    const others = old.pattern.filter((other) => String(other) !== String(offset));
    const isToGo = others.length < old.pattern.length && others.length > 0;
    return { ...old, pattern: isToGo ? others : [...others, offset] };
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
  fill(select("edit-layout"), Object.keys(LAYOUTS), layout, (name) => LAYOUTS[name]);

  const isTooLargeFor = (/** @type {string} */ name) => name !== "free" && tiles(puzzle) > MAX_ORDERED;
  fill(select("edit-mode"), Object.keys(MODES), mode, (name) =>
    isTooLargeFor(name) ? `${MODES[name]} (up to ${MAX_ORDERED} cells)` : MODES[name],
  );
  for (const option of select("edit-mode").options) option.disabled = isTooLargeFor(option.value);

  // Buttons that are listed fit only the board that they came with.
  const isFixed = puzzle.buttons !== undefined;
  element("edit-rows-name").textContent = hasSide(layout) ? "Side" : "Rows";
  for (const id of ["edit-rows", "edit-states", "edit-layout"]) select(id).disabled = isFixed;
  select("edit-cols").disabled = isFixed || hasSide(layout);
  input("edit-holes").disabled = isFixed || layout === "cube";
  input("edit-locks").disabled = isFixed;
  input("edit-wrap").checked = puzzle.wrap;
  input("edit-wrap").disabled = isFixed || layout !== "grid";
  showGoal(puzzle);
  showPattern(puzzle);
}

/** @param {Puzzle} puzzle */
function showGoal(puzzle) {
  const { goal } = puzzle;
  const isOwn = Array.isArray(goal);
  /** @type {(import("../puzzle/puzzle.js").Alike | typeof OWN)[]} */
  const choices = [...goals(puzzle.states), OWN];
  fill(select("edit-goal"), choices, isOwn ? OWN : goal, (each) =>
    each === OWN ? "Cell by cell" : `All ${spoken(puzzle, each)}`,
  );
  element("own-goal").hidden = !isOwn;
  if (isOwn) goalBoard.show({ ...puzzle, cells: goal, goal: undefined, locked: [] }, undefined, () => true);
}

/** @param {Puzzle} puzzle */
function showPattern({ layout, pattern, buttons }) {
  const isOwn = Array.isArray(pattern);
  /** @type {Record<string, string>} */
  const labels = { [OWN]: "My own", [LISTED]: "As pasted", row_column: "Row and column" };
  const choices = buttons ? [LISTED] : [...patterns(layout), ...(layout === "grid" ? [OWN] : [])];
  fill(select("edit-pattern"), choices, isOwn ? OWN : pattern, (name) => labels[name] ?? capitalised(name));
  element("own-pattern").hidden = !isOwn;
  if (!isOwn) return;

  const reached = pattern.map(String);
  const cells = PATTERN_OFFSETS.map((offset) => Number(reached.includes(String(offset))));
  const values = PATTERN_OFFSETS.map(([down, across]) => Number(down === 0 && across === 0));
  const { lengths } = blank("grid", PATTERN_SIDE, PATTERN_SIDE);
  patternBoard.show({ lengths, cells, states: 2, layout: "grid" }, { kind: "press", values }, () => true);
}

/** @param {string} word */
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

/**
 * @param {string} id
 * @param {(value: string) => import("./reshape.js").Change} changeFor
 */
function onChoice(id, changeFor) {
  on(id, "change", () => {
    const old = model.position;
    const change = changeFor(select(id).value);
    edit((position) => reshaped(position, change));
    if (change.goal === undefined) remarkOnChanges(old, ["goal"]);
  });
}

watch(() => {
  const now = model.position;
  if (!now || !isEditing()) return;
  element("board-forms").hidden = hasDials(now);
  if (!hasDials(now)) show(now);
});
onChoice("edit-rows", (value) => ({ rows: Number(value) }));
onChoice("edit-cols", (value) => ({ cols: Number(value) }));
onChoice("edit-states", (value) => ({ states: Number(value) }));
onChoice("edit-goal", (value) => ({ goal: value === OWN ? OWN : goalFrom(value) }));
onChoice("edit-layout", (layout) => ({ layout }));
onChoice("edit-mode", (mode) => ({ mode }));
onChoice("edit-pattern", (pattern) => ({ pattern }));
on("edit-wrap", "change", () => edit((old) => ({ ...old, wrap: input("edit-wrap").checked })));
on("edit-clear", "click", () => {
  forgetCutOffs();
  // A cube keeps the holes around its net.
  edit((old) => ({ ...old, cells: old.cells.map((state) => (old.layout === "cube" && state === HOLE ? HOLE : 0)) }));
});
