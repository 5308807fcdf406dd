// The row of dials, and their controls below it.

import { element, make, makeButton, rebuild, setVariables } from "../../common/dom.js";
import { controlName, kindOf } from "../../puzzle/dials.js";
import { mayPress, opposite } from "../../puzzle/press.js";
import { spoken } from "../../puzzle/puzzle.js";
import * as words from "../message.js";
import { isEditing } from "../state.js";
import { advanceDial } from "./editor.js";
import { gauge, point } from "./gauge.js";
import { stepMark } from "./steps.js";

/**
 * @typedef {import("../../puzzle/puzzle.js").Dials} Dials
 * @typedef {import("../../puzzle/press.js").Press} Press
 */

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
  setVariables(row, { count });
  rebuild(row, [count, dials.states, dials.mode, dials.goal], () =>
    dials.cells.map((_, dial) => {
      // A screen reader hears "plate 2 at 3".
      const unseen = (/** @type {string} */ text) => make("span", "unseen", text);
      const number = make("small", "", unseen(`${kindOf(dials)} `), String(dial + 1), unseen(" at "));
      const parts = [number, gauge(dials), make("strong", "")];
      return makeButton("gauge", () => advanceDial(dial), ...parts);
    }),
  );
  for (const [dial, holder] of [...row.querySelectorAll("button")].entries()) {
    const position = dials.cells[dial];
    const name = spoken(dials, position);
    point(holder, dials, position);
    holder.children[2].textContent = name;
    holder.dataset.symbol = name;
    holder.classList.toggle("home", position === dials.goal);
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

  const moved = [];
  for (const [dial, step] of dials.masks[control].entries()) {
    if (step === 0) continue;
    const mark = stepMark(dials, step, "");
    // A step of more than 1 is set apart from the dial's number.
    moved.push(make("span", "", mark.length > 1 ? `${dial + 1} (${mark})` : `${dial + 1}${mark}`));
  }
  return make("div", "control", make("div", "keys", ...keys), make("small", "", ...moved));
}
