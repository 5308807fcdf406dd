// What the service has said of the puzzle. A solution lasts for as long as the player follows it.

import { model, scopes } from "../model/model.js";
import { pressesOf } from "../puzzle/press.js";
import { toRequest } from "../puzzle/request.js";
import { stream } from "../service/api.js";
import { Errand } from "../service/errand.js";

/**
 * @typedef {import("../service/api.js").Solved} Solved
 * @typedef {import("../puzzle/press.js").Press} Press
 *
 * @typedef {object} Plan
 * @property {Press[]} after The moves that had been made when it was asked for.
 * @property {Solved} answer
 * @property {Press[]} presses
 *
 * @typedef {Plan & {left: Press[]}} Advice `left` has the presses that are still to be made.
 */

/** Dials of several sizes may need millions of presses, and the page holds each. */
const MOST_PRESSES = 10_000;

export const solving = new Errand("solve-notices", scopes.puzzle);
const plans = scopes.puzzle.own(/** @type {Plan[]} */ ([]));
/** The moves after which a plan was last asked for. */
const asked = scopes.puzzle.own(/** @type {string | undefined} */ (undefined));

/** Whether the service has run out of time on the puzzle's start. A later position may be easier. */
const isStartTooHard = scopes.puzzle.own(false);

/** The answer for the puzzle before any move. */
export const fromStart = () => plans.value.find(({ after }) => after.length === 0)?.answer;

/**
 * The newest plan that still holds.
 * @returns {Advice | undefined}
 */
export function fromHere() {
  if (!model.game) return undefined;
  for (const plan of plans.value.toReversed()) {
    const left = leftOf(plan, model.game);
    if (left) return { ...plan, left };
  }
  return undefined;
}

/**
 * The presses of a plan that are still to be made, unless the game has left it.
 * @param {Plan} plan
 * @param {import("../model/model.js").Play} game
 */
function leftOf(plan, { puzzle, presses }) {
  if (!plan.after.every((press, at) => presses[at] === press)) return undefined;
  // No press mends a position that cannot be solved.
  if (plan.answer.status === "unsolvable") return [];

  const left = [...plan.presses];
  for (const press of presses.slice(plan.after.length)) {
    const at = left.indexOf(press);
    // In the mode `free`, presses may be made in any order.
    const follows = puzzle.mode === "free" ? at >= 0 : at === 0;
    if (!follows) return undefined;
    left.splice(at, 1);
  }
  return left;
}

/**
 * Asks for the minimum, and then for the way on if that `isWanted`.
 * @param {boolean} isWanted
 */
export function seek(isWanted) {
  const { game, position } = model;
  if (!game || !position) return;
  const skipsStart = isStartTooHard.value && game.presses.length > 0;
  if (!fromStart() && !skipsStart) return ask(game.puzzle, []);
  if (isWanted && !fromHere()) return ask(position, game.presses);
  asked.value = undefined;
  solving.drop();
}

/** Lets the next `seek` repeat a question that failed or was cancelled. */
export function allowRepeat() {
  if (solving.state !== "running") asked.value = undefined;
}

/**
 * @param {import("../puzzle/puzzle.js").Puzzle} position
 * @param {Press[]} after
 */
function ask(position, after) {
  if (asked.value === String(after)) return;
  asked.value = String(after);
  solving.run("Solving…", async (signal, say) => {
    const answer = await stream("solve", toRequest(position), signal, ({ progress: { moves, lower_bound, done } }) => {
      say(moves === null ? "Solving…" : `Solving: ${moves} presses so far, and at least ${lower_bound}.`, done);
    });
    if (answer.status === "unknown") {
      if (after.length === 0) isStartTooHard.value = true;
      throw new Error("The service found no answer in the time that it has.");
    }
    if ((answer.moves ?? 0) > MOST_PRESSES) {
      throw new Error(`The solution has ${answer.moves} presses, too many to show here. Use “Copy as curl” to get it.`);
    }
    plans.value = [...plans.value, { after, answer, presses: pressesOf(position, answer.presses ?? []) }];
  });
}
