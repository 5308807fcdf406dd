// The solution of dials, as a list of turns to tick off. A *turn* is one control, pressed several times in a row.

import { element, make, rebuild } from "../../common/dom.js";
import { model, move, takeBack } from "../../model/model.js";
import { hasDials } from "../../puzzle/puzzle.js";
import * as advice from "../advice.js";
import * as words from "../message.js";
import { activity } from "../state.js";

/**
 * @typedef {import("../../puzzle/press.js").Press} Press
 * @typedef {{press: Press, times: number, left: number}} Turn `left` of its presses are still to be made.
 */

/**
 * @param {advice.Advice} plan
 * @returns {Turn[]}
 */
function turnsOf({ presses, left }) {
  /** @type {Turn[]} */
  const turns = [];
  for (const press of presses) {
    const last = turns.at(-1);
    if (last?.press === press) last.times++;
    else turns.push({ press, times: 1, left: 0 });
  }
  // Where a control has several turns, the later ones are those that are left.
  for (const press of left) {
    const turn = turns.findLast((each) => each.press === press && each.left < each.times);
    if (turn) turn.left++;
  }
  return turns;
}

/**
 * Makes the rest of a turn, or takes a finished one back. The list must not scroll, since the finger is still on it.
 * @param {number} index
 */
function toggle(index) {
  const plan = advice.fromHere();
  if (!plan) return;
  const { press, times, left } = turnsOf(plan)[index];
  if (left > 0) move(Array(left).fill(press));
  else takeBack(times);
}

/**
 * Whether a finished turn can be taken back, because its presses are the game's last.
 * @param {Turn} turn
 */
function wasLast({ press, times }) {
  const last = model.game?.presses.slice(-times) ?? [];
  return last.length === times && last.every((each) => each === press);
}

/** @param {import("../../puzzle/puzzle.js").Puzzle} now */
export function showTurns(now) {
  const list = element("turns");
  const plan = activity.value === "following" ? advice.fromHere() : undefined;
  list.hidden = !hasDials(now) || !plan?.presses.length;
  if (!hasDials(now) || !plan) return;

  const turns = turnsOf(plan);
  rebuild(list, turns.length, () => turns.map((_, index) => item(index)));
  const next = turns.findIndex(({ left }) => left > 0);
  const lastMade = next < 0 ? turns.length - 1 : next - 1;
  const isFree = now.mode === "free";
  for (const [index, box] of [...list.querySelectorAll("input")].entries()) {
    const turn = turns[index];
    box.checked = turn.left === 0;
    // Where order matters, only the next turn can be made, and only the one before it taken back.
    const isInReach = isFree || index === next || index === lastMade;
    box.disabled = !isInReach || (box.checked && !wasLast(turn));

    const label = list.children[index].children[0];
    const isBegun = turn.left > 0 && turn.left < turn.times;
    label.classList.toggle("next", index === next);
    label.children[1].textContent = `Control ${words.control(now, turn.press)}`;
    label.children[2].textContent = isBegun ? `× ${turn.left} more` : `× ${turn.times}`;
  }
}

/** @param {number} index */
function item(index) {
  const box = make("input", "");
  box.type = "checkbox";
  box.addEventListener("change", () => toggle(index));
  return make("li", "", make("label", "", box, make("span", ""), make("strong", "")));
}
