// The forms that change the board as it stands, and its rules. Each change can be undone.

import { element, fill, input, on, range, select, textarea } from "../common/dom.js";
import { model, replace, watch } from "../model/model.js";
import { fromText } from "../puzzle/link.js";
import { patterns } from "../puzzle/press.js";
import {
  blank,
  cellAt,
  goalFrom,
  goals,
  HOLE,
  LAYOUTS,
  MAX_ORDERED,
  MAX_SIDE,
  MODES,
  places,
  side,
  spoken,
  tiles,
  width,
} from "../puzzle/puzzle.js";
import { Errand } from "../service/errand.js";

/** @typedef {import("../puzzle/puzzle.js").Puzzle} Puzzle */

const reading = new Errand("paste");

const hasSide = (/** @type {string} */ layout) => layout === "hex" || layout === "cube";

/** The sides that the page can show, and that the mode allows. @param {string} layout @param {string} mode @param {number} other */
function sides(layout, mode, other) {
  const longest = { hex: MAX_SIDE / 2, cube: MAX_SIDE / 4 }[layout] ?? MAX_SIDE;
  return range(1, longest).filter((side) => mode === "free" || tiles(blank(layout, side, other)) <= MAX_ORDERED);
}

/** @param {Puzzle} puzzle */
function show(puzzle) {
  const [{ states, layout, mode }, rows, cols] = [puzzle, side(puzzle), width(puzzle)];
  const including = (/** @type {number[]} */ values, /** @type {number} */ own) =>
    values.includes(own) ? values : [...values, own];
  fill("edit-rows", including(sides(layout, mode, cols), rows), rows);
  fill("edit-cols", including(sides("grid", mode, rows), cols), cols);
  fill("edit-states", range(2, 16), states);
  fill("edit-goal", goals(states), puzzle.goal, (each) => `All ${spoken(states, each)}`);
  fill(
    "edit-pattern",
    patterns(layout),
    puzzle.pattern,
    (name) => name[0].toUpperCase() + name.slice(1).replace("_", " and "),
  );
  fill("edit-layout", Object.keys(LAYOUTS), layout, (name) => LAYOUTS[name]);
  fill(
    "edit-mode",
    Object.keys(MODES),
    mode,
    (name) => MODES[name] + (name !== "free" && tiles(puzzle) > MAX_ORDERED ? ` (up to ${MAX_ORDERED} cells)` : ""),
  );
  for (const option of select("edit-mode").options)
    option.disabled = option.value !== "free" && tiles(puzzle) > MAX_ORDERED;
  element("edit-rows-name").textContent = hasSide(layout) ? "Side" : "Rows";
  [select("edit-cols").disabled, input("edit-holes").disabled] = [hasSide(layout), layout === "cube"];
  [input("edit-wrap").checked, input("edit-wrap").disabled] = [puzzle.wrap, layout !== "grid"];
}

/** The puzzle under the form's rules, with the cells that still fit. @param {Puzzle} old @returns {Puzzle} */
function withRules(old) {
  const [layout, mode, pattern] = ["layout", "mode", "pattern"].map((name) => select(`edit-${name}`).value);
  let [rows, cols, states] = ["rows", "cols", "states"].map((name) => Number(select(`edit-${name}`).value));
  const isReshaped = layout !== old.layout && (hasSide(layout) || hasSide(old.layout));
  if (isReshaped) rows = cols = { hex: 4, cube: 3 }[layout] ?? 6;
  const isSame = !isReshaped && rows === side(old) && (hasSide(layout) || cols === width(old));
  const shape = isSame ? old : blank(layout, rows, cols);
  const cells = places({ ...shape, layout }).map(({ row, col }, cell) => {
    const keeps = isSame || (!isReshaped && !hasSide(layout) && col < (old.lengths[row] ?? 0));
    return keeps ? Math.min(old.cells[cellAt(old, { row, col })], states - 1) : shape.cells[cell];
  });
  // With no lit cell left to press, these modes can only end dark.
  const endsDark = mode !== old.mode && ["lit", "alternate"].includes(mode);
  const goal = endsDark ? 0 : states === old.states ? goalFrom(states, select("edit-goal").value) : states - 1;
  const presses = {
    pattern: patterns(layout).includes(pattern) ? pattern : "plus",
    wrap: layout === "grid" && input("edit-wrap").checked,
  };
  return {
    lengths: shape.lengths,
    cells,
    states,
    goal,
    layout,
    mode,
    first: mode === old.mode ? old.first : "",
    ...presses,
  };
}

/** Advances one cell alone, or cuts it out. A hole becomes a cell again. @param {Puzzle} puzzle @param {number} cell @returns {Puzzle} */
export function paint(puzzle, cell) {
  const [state, cuts] = [
    puzzle.cells[cell],
    input("edit-holes").checked && puzzle.layout !== "cube" && tiles(puzzle) > 1,
  ];
  return { ...puzzle, cells: puzzle.cells.with(cell, state !== HOLE && cuts ? HOLE : (state + 1) % puzzle.states) };
}

/** @param {(puzzle: Puzzle) => Puzzle} change */
const edit = (change) => () => model.position && replace(change(model.position));

watch(() => model.position && show(model.position));
on("rules", "change", edit(withRules));
on(
  "edit-clear",
  "click",
  edit((puzzle) => ({
    ...puzzle,
    cells: puzzle.cells.map((state) => (puzzle.layout === "cube" ? Math.min(state, 0) : 0)),
  })),
);
on("paste", "submit", () => {
  reading.run(
    "Reading the board…",
    async (signal) => model.position && replace(await fromText(textarea("edit-text").value, model.position, signal)),
  );
});
