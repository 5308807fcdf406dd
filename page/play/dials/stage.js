// The row of dials, and their controls below it.

import { element, make, makeButton, rebuild, setVariables } from "../../common/dom.js";
import { controlName, kindOf } from "../../puzzle/dials.js";
import { mayPress, opposite } from "../../puzzle/press.js";
import { goalOf, spoken, UNCOUNTED } from "../../puzzle/puzzle.js";
import * as words from "../message.js";
import { isEditing } from "../state.js";
import { advanceDial } from "./editor.js";
import { gauge, point } from "./gauge.js";
import { captionOf } from "./steps.js";

/**
 * @typedef {import("../../puzzle/puzzle.js").Dials} Dials
 * @typedef {import("../../puzzle/press.js").Press} Press
 */

/** On a phone, more would be too narrow to read. */
const MOST_IN_A_ROW = 8;

/**
 * @param {Dials} dials
 * @param {{hinted: Press | undefined, isWon: boolean, onPress: (press: Press) => void}} play
 */
export function showDials(dials, { hinted, isWon, onPress }) {
  showRow(dials);
  element("dials").classList.toggle("won", isWon);

  const controls = element("controls");
  rebuild(controls, [dials.masks, dials.reversible, dials.states, dials.mode], () =>
    dials.masks.map((_, control) => controlCard(dials, control, onPress)),
  );
  for (const key of controls.querySelectorAll("button")) {
    const press = Number(key.value);
    key.classList.toggle("closed", !mayPress(dials, press));
    key.toggleAttribute("data-press", press === hinted);
  }
}

/** @param {Dials} dials */
function showRow(dials) {
  const row = element("dials");
  const count = dials.cells.length;
  const rows = Math.ceil(count / MOST_IN_A_ROW);
  setVariables(row, { across: Math.ceil(count / rows), rows });
  rebuild(row, [count, dials.states, dials.sizes, dials.symbols, dials.mode, dials.goal], () =>
    dials.cells.map((_, dial) => {
      // A screen reader hears "plate 2 at 3".
      const unseen = (/** @type {string} */ text) => make("span", "unseen", text);
      const number = make("small", "", unseen(`${kindOf(dials)} `), String(dial + 1), unseen(" at "));
      const parts = [number, gauge(dials, dial), make("strong", "")];
      if (Array.isArray(dials.goal)) {
        const wanted = dials.goal[dial] === UNCOUNTED ? "any" : spoken(dials, dials.goal[dial]);
        parts.push(make("small", "wanted", unseen(", goal"), `→ ${wanted}`));
      }
      return makeButton("gauge", () => advanceDial(dial), ...parts);
    }),
  );
  for (const [dial, holder] of [...row.querySelectorAll("button")].entries()) {
    const position = dials.cells[dial];
    const name = spoken(dials, position);
    point(holder, dials, dial);
    holder.children[2].textContent = name;
    holder.dataset.symbol = name;
    holder.classList.toggle("home", position === goalOf(dials, dial));
    // In play, only the controls move a dial.
    holder.disabled = !isEditing();
  }
}

/**
 * A control's buttons, and under them the dials that it moves.
 * @param {Dials} dials
 * @param {number} control
 * @param {(press: Press) => void} onPress
 */
function controlCard(dials, control, onPress) {
  /** @type {(press: Press, text: string) => HTMLElement} */
  const key = (press, text) => {
    const made = makeButton("", () => onPress(press), text);
    made.value = String(press);
    made.ariaLabel = `Control ${words.control(dials, press)}`;
    return made;
  };
  const name = controlName(control);
  const keys = dials.reversible ? [key(opposite(control), `${name}−`), key(control, `${name}+`)] : [key(control, name)];

  const moved = captionOf(dials, dials.masks[control]).map((line) => make("span", "", line));
  return make("div", "control", make("div", "keys", ...keys), make("small", "", ...moved));
}
