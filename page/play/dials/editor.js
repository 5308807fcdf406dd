// The form in which a player copies the dials of their game. Each change can be undone.

import { element, fill, input, make, makeButton, on, rebuild, select } from "../../common/dom.js";
import { range } from "../../common/numbers.js";
import { model, replace, watch } from "../../model/model.js";
import {
  controlName,
  kindOf,
  MAX_CONTROLS,
  MAX_DIALS,
  masksOf,
  ownDial,
  positionNames,
  withControlCount,
  withDialCount,
} from "../../puzzle/dials.js";
import { goalFrom, hasDials, MAX_STATES, spoken } from "../../puzzle/puzzle.js";
import { remarkOnChanges } from "../state.js";
import { onlyFlips, stepInWords, stepMark } from "./steps.js";

/** @typedef {import("../../puzzle/puzzle.js").Dials} Dials */

/** @param {(old: Dials) => Dials} change */
function edit(change) {
  const old = model.position;
  if (old && hasDials(old)) replace(change(old));
}

/**
 * @param {number} dial
 * @param {number} position
 */
const setDial = (dial, position) => edit((old) => ({ ...old, cells: old.cells.with(dial, position % old.states) }));

/** @param {number} dial */
export const advanceDial = (dial) => setDial(dial, (model.position?.cells[dial] ?? 0) + 1);

/**
 * A tap takes a link from nothing to forwards, then to backwards, and then to nothing again.
 * @param {number} control
 * @param {number} dial
 */
function tapLink(control, dial) {
  edit((old) => {
    const size = Number(select("dials-step").value);
    const cycle = onlyFlips(old) ? [0, 1] : [0, size, -size];
    const mask = old.masks[control];
    // A step of another size is not in the cycle, and so goes to nothing.
    const step = cycle[(cycle.indexOf(mask[dial]) + 1) % cycle.length];
    return { ...old, masks: old.masks.with(control, mask.with(dial, step)) };
  });
}

/**
 * @param {Dials} old
 * @param {number} states
 * @returns {Dials}
 */
function withPositions(old, states) {
  const fit = (/** @type {number} */ position) => Math.min(position, states - 1);
  const goal = old.goal === "any" ? old.goal : fit(old.goal);
  return { ...old, states, goal, symbols: positionNames(states), cells: old.cells.map(fit) };
}

/** @param {Dials} dials */
function show(dials) {
  const positions = range(0, dials.states - 1);
  fill(select("dials-count"), range(1, MAX_DIALS), dials.cells.length);
  fill(select("dials-states"), range(2, MAX_STATES), dials.states, (each) => (each === 2 ? "2: levers" : String(each)));
  fill(select("dials-goal"), [...positions, "any"], dials.goal, (goal) => `All ${spoken(dials, goal)}`);
  fill(select("dials-controls"), range(1, MAX_CONTROLS), dials.masks.length);
  fill(select("dials-step"), positions.slice(1), Number(select("dials-step").value));
  input("dials-reversible").checked = dials.reversible === true;
  input("dials-bounded").checked = dials.mode === "bounded";
  const kind = kindOf(dials);
  element("links-help").textContent = onlyFlips(dials)
    ? "Tap the levers that each control flips."
    : `Tap the ${kind}s that each control moves: once for + forwards, twice for − backwards.`;
  showTable(dials);
}

/**
 * The table has a column for each dial: where it stands, and then what each control does to it.
 * @param {Dials} dials
 */
function showTable(dials) {
  const table = element("links");
  const count = dials.cells.length;
  rebuild(table, [count, dials.masks.length], () => [tableBody(dials)]);

  const kind = kindOf(dials);
  for (const [dial, menu] of [...table.querySelectorAll("select")].entries()) {
    fill(menu, range(0, dials.states - 1), dials.cells[dial], (position) => spoken(dials, position));
    menu.ariaLabel = `Position of ${kind} ${dial + 1}`;
  }
  for (const [index, link] of [...table.querySelectorAll("button")].entries()) {
    const control = Math.floor(index / count);
    const dial = index % count;
    const step = dials.masks[control][dial];
    link.textContent = stepMark(dials, step, "●");
    link.dataset.way = String(Math.sign(step));
    link.ariaLabel = `Control ${controlName(control)}, ${kind} ${dial + 1}: ${stepInWords(dials, step)}`;
  }
}

/** @param {Dials} dials */
function tableBody({ cells, masks }) {
  const all = [...cells.keys()];
  /** @type {(head: string, parts: HTMLElement[]) => HTMLElement} */
  const row = (head, parts) => make("tr", "", make("th", "", head), ...parts.map((part) => make("td", "", part)));
  const positionMenu = (/** @type {number} */ dial) => {
    const menu = make("select", "");
    menu.addEventListener("change", () => setDial(dial, Number(menu.value)));
    return menu;
  };
  const controlRow = (/** @type {number} */ control) => {
    const links = all.map((dial) => makeButton("", () => tapLink(control, dial)));
    return row(controlName(control), links);
  };
  const numbers = make("tr", "", make("td", ""), ...all.map((dial) => make("th", "", String(dial + 1))));
  return make("tbody", "", numbers, row("At", all.map(positionMenu)), ...[...masks.keys()].map(controlRow));
}

/**
 * @param {string} id
 * @param {(old: Dials, value: string) => Dials} change
 */
const onChoice = (id, change) => on(id, "change", () => edit((old) => change(old, select(id).value)));

watch(() => {
  const now = model.position;
  if (!now) return;
  element("dials-form").hidden = !hasDials(now);
  if (hasDials(now)) show(now);
});
onChoice("dials-count", (old, value) => withDialCount(old, Number(value)));
onChoice("dials-controls", (old, value) => withControlCount(old, Number(value)));
onChoice("dials-goal", (old, value) => ({ ...old, goal: goalFrom(value) }));
on("dials-states", "change", () => {
  const old = model.position;
  edit((dials) => withPositions(dials, Number(select("dials-states").value)));
  remarkOnChanges(old, ["goal"]);
});
on("dials-reversible", "change", () => edit((old) => ({ ...old, reversible: input("dials-reversible").checked })));
on("dials-bounded", "change", () =>
  edit((old) => ({ ...old, mode: input("dials-bounded").checked ? "bounded" : "free" })),
);
on("dials-clear", "click", () => {
  edit((old) => withControlCount({ ...old, masks: masksOf(ownDial, old.cells.length) }, old.masks.length));
});
