// The form in which a player copies the dials of their game. It shows and changes their start, whatever moves have
// been made since. Each change can be undone.

import { element, fill, input, make, makeButton, on, rebuild, select } from "../../common/dom.js";
import { range } from "../../common/numbers.js";
import { model, refresh, replace, scopes, watch } from "../../model/model.js";
import {
  controlName,
  kindOf,
  MAX_CONTROLS,
  MAX_DIALS,
  MAX_POSITIONS,
  ownDial,
  positionNames,
} from "../../puzzle/dials.js";
import { goalFrom, hasDials, MAX_STATES, sizeOf, spoken, UNCOUNTED } from "../../puzzle/puzzle.js";
import { forgetCutOffs } from "../cutoffs.js";
import * as words from "../message.js";
import { OWN } from "../reshape.js";
import { isEditing, remark, remarkOnChanges } from "../state.js";
import { reshaped } from "./reshape.js";
import { onlyFlips, stepInWords, stepMark } from "./steps.js";

/** @typedef {import("../../puzzle/puzzle.js").Dials} Dials */

/** How far a tap links a dial. */
const stepSize = scopes.game.kept("step", 1);

/** @param {(old: Dials) => Dials} change */
function edit(change) {
  const old = model.game?.puzzle;
  if (old && hasDials(old)) replace(change(old));
}

/** @param {import("./reshape.js").Change} change */
function reshape(change) {
  const old = model.game?.puzzle;
  edit((dials) => reshaped(dials, change));
  if (change.goal === undefined) remarkOnChanges(old, ["names", "goal"]);
}

/** @param {number} dial */
export const advanceDial = (dial) =>
  edit((old) => ({ ...old, cells: old.cells.with(dial, (old.cells[dial] + 1) % sizeOf(old, dial)) }));

/** @param {Dials} dials */
const stepFor = ({ states }) => Math.min(stepSize.value, states - 1);

/**
 * A tap takes a link from nothing to forwards, then to backwards, and then to nothing again.
 * @param {number} control
 * @param {number} dial
 */
function tapLink(control, dial) {
  edit((old) => {
    const cycle = onlyFlips(old) ? [0, 1] : [0, stepFor(old), -stepFor(old)];
    const mask = old.masks[control];
    // A step of another size is not in the cycle, and so goes to nothing.
    const step = cycle[(cycle.indexOf(mask[dial]) + 1) % cycle.length];
    return { ...old, masks: old.masks.with(control, mask.with(dial, step)) };
  });
}

/** @param {string} text */
const refuse = (text) => remark({ text, mood: "refused" });

/** The names also say how many positions there are. With none, the positions are numbered. */
function setNames() {
  // A phone writes an arrow with a mark that asks for its picture.
  const text = input("dials-names").value.replaceAll("\ufe0f", "");
  const names = text
    .split(text.includes(",") ? "," : " ")
    .map((name) => name.trim())
    .filter(Boolean);
  const areDistinct = new Set(names.map((name) => name.toLowerCase())).size === names.length;
  const areWords = names.every((name) => /^[\p{L}\p{N}\p{So}←-⇿]+$/u.test(name) && name.toLowerCase() !== "any");
  if (!areDistinct || !areWords || names.length === 1 || names.length > MAX_STATES) {
    return refuse(`Give 2 to ${MAX_STATES} different names, in the order forwards. Each is one word, number or arrow.`);
  }
  const start = model.game?.puzzle;
  if (start?.sizes && names.length > 0 && names.length !== start.states) {
    return refuse(`Give a name for each of the ${start.states} positions of the largest dial.`);
  }
  edit((old) => {
    if (names.length === 0) return { ...old, symbols: positionNames(old.states) };
    const fitting = names.length === old.states ? old : reshaped(old, { states: names.length });
    return { ...fitting, symbols: names };
  });
}

/** @param {Dials} dials */
function show(dials) {
  const isBounded = dials.mode === "bounded";
  fill(select("dials-count"), range(1, MAX_DIALS), dials.cells.length);
  fill(select("dials-controls"), range(1, MAX_CONTROLS), dials.masks.length);
  fill(select("dials-step"), range(1, dials.states - 1), stepFor(dials));

  // End stops go only with dials of one small size.
  /** @type {(number | typeof OWN)[]} */
  const sizes = isBounded ? range(2, MAX_STATES) : [OWN, ...range(2, MAX_POSITIONS)];
  /** @type {Record<string, string>} */
  const sizeNames = { [OWN]: "Dial by dial", 2: "2: levers" };
  fill(select("dials-states"), sizes, dials.sizes ? OWN : dials.states, (each) => sizeNames[each] ?? String(each));
  input("dials-bounded").checked = isBounded;
  input("dials-bounded").disabled = dials.sizes !== undefined || dials.states > MAX_STATES;
  input("dials-reversible").checked = dials.reversible === true;

  const names = dials.symbols?.join(", ") ?? "";
  // Text that is being typed, or was refused, stays until the names themselves change.
  if (input("dials-names").dataset.names !== names) input("dials-names").value = names;
  input("dials-names").dataset.names = names;

  element("links-help").textContent = onlyFlips(dials)
    ? "Tap the levers that each control flips."
    : `Tap the ${kindOf(dials)}s that each control moves: once for + forwards, twice for − backwards. ${words.forwards(dials)}`;
  showGoals(dials);
  showTable(dials);
}

/** @param {Dials} dials */
function showGoals(dials) {
  const fewest = Math.min(...(dials.sizes ?? [dials.states]));
  /** @type {(import("../../puzzle/puzzle.js").Alike | typeof OWN)[]} */
  const goals = [OWN, ...range(0, fewest - 1)];
  if (fewest === dials.states) goals.push("any");
  fill(select("dials-goal"), goals, Array.isArray(dials.goal) ? OWN : dials.goal, (goal) =>
    goal === OWN ? "Dial by dial" : `All ${spoken(dials, goal)}`,
  );
}

/**
 * A row of the table that has a menu for each dial.
 * @typedef {object} MenuRow
 * @property {string} head
 * @property {string} label What a menu is, for a screen reader.
 * @property {number[]} values
 * @property {(dial: number) => number[]} choices
 * @property {(value: number) => string} name
 * @property {(values: number[]) => void} set
 */

/**
 * @param {Dials} dials
 * @returns {MenuRow[]}
 */
function menuRows(dials) {
  const positions = (/** @type {number} */ dial) => range(0, sizeOf(dials, dial) - 1);
  const name = (/** @type {number} */ position) => spoken(dials, position);
  /** @type {MenuRow[]} */
  const rows = [];
  if (dials.sizes) {
    const choices = () => range(2, MAX_POSITIONS);
    const set = (/** @type {number[]} */ sizes) => reshape({ sizes });
    rows.push({ head: "Size", label: "Size", values: dials.sizes, choices, name: String, set });
  }
  const setStart = (/** @type {number[]} */ cells) => edit((old) => ({ ...old, cells }));
  rows.push({ head: "Start", label: "Position", values: dials.cells, choices: positions, name, set: setStart });
  if (Array.isArray(dials.goal)) {
    const choices = (/** @type {number} */ dial) => [...positions(dial), UNCOUNTED];
    const short = (/** @type {number} */ position) => (position === UNCOUNTED ? "any" : name(position));
    const set = (/** @type {number[]} */ goal) => edit((old) => ({ ...old, goal }));
    rows.push({ head: "Goal", label: "Goal", values: dials.goal, choices, name: short, set });
  }
  return rows;
}

/**
 * The table has a column for each dial: its menus, and then what each control does to it.
 * @param {Dials} dials
 */
function showTable(dials) {
  const table = element("links");
  const count = dials.cells.length;
  const rows = menuRows(dials);
  const heads = rows.map(({ head }) => head);
  rebuild(table, [count, heads, dials.masks.length], () => [tableBody(dials, heads)]);

  const kind = kindOf(dials);
  for (const [index, menu] of [...table.querySelectorAll("select")].entries()) {
    const { label, values, choices, name, set } = rows[Math.floor(index / count)];
    const dial = index % count;
    fill(menu, choices(dial), values[dial], name);
    menu.ariaLabel = `${label} of ${kind} ${dial + 1}`;
    menu.onchange = () => set(values.with(dial, Number(menu.value)));
  }
  for (const [index, link] of [...table.querySelectorAll("button")].entries()) {
    const control = Math.floor(index / count);
    const dial = index % count;
    const step = dials.masks[control][dial];
    link.textContent = stepMark(dials, step);
    link.dataset.way = String(Math.sign(step));
    link.ariaLabel = `Control ${controlName(control)}, ${kind} ${dial + 1}: ${stepInWords(dials, step)}`;
  }
}

/**
 * @param {Dials} dials
 * @param {string[]} heads Those of the rows of menus.
 */
function tableBody({ cells, masks }, heads) {
  const all = [...cells.keys()];
  /** @type {(head: string, part: (dial: number) => HTMLElement) => HTMLElement} */
  const row = (head, part) => make("tr", "", make("th", "", head), ...all.map((dial) => make("td", "", part(dial))));
  const numbers = make("tr", "", make("td", ""), ...all.map((dial) => make("th", "", String(dial + 1))));
  const menus = heads.map((head) => row(head, () => make("select", "")));
  const links = masks.map((_, control) =>
    row(controlName(control), (dial) => makeButton("", () => tapLink(control, dial))),
  );
  return make("tbody", "", numbers, ...menus, ...links);
}

/**
 * @param {string} id
 * @param {(value: string) => import("./reshape.js").Change} changeFor
 */
const onChoice = (id, changeFor) => on(id, "change", () => reshape(changeFor(select(id).value)));

watch(() => {
  const start = model.game?.puzzle;
  if (!start || !isEditing()) return;
  element("dials-form").hidden = !hasDials(start);
  if (hasDials(start)) show(start);
});
onChoice("dials-count", (value) => ({ count: Number(value) }));
onChoice("dials-controls", (value) => ({ controls: Number(value) }));
onChoice("dials-states", (value) => ({ states: value === OWN ? OWN : Number(value) }));
onChoice("dials-goal", (value) => ({ goal: value === OWN ? OWN : goalFrom(value) }));
on("dials-names", "change", setNames);
// Enter in the field of names would otherwise load the page anew.
on("dials-form", "submit", () => {});
on("dials-step", "change", () => {
  stepSize.value = Number(select("dials-step").value);
  refresh();
});
on("dials-reversible", "change", () => edit((old) => ({ ...old, reversible: input("dials-reversible").checked })));
on("dials-bounded", "change", () =>
  edit((old) => ({ ...old, mode: input("dials-bounded").checked ? "bounded" : "free" })),
);
on("dials-clear", "click", () => {
  forgetCutOffs();
  edit((old) => ({
    ...old,
    masks: old.masks.map((mask, control) => mask.map((_, dial) => ownDial(control, dial))),
  }));
});
