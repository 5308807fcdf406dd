// What the service has said of the game. A solution lasts for as long as the player follows it.

import { model } from "../model/model.js";
import { query } from "../puzzle/link.js";
import { cellAt, request } from "../puzzle/puzzle.js";
import { stream } from "../service/api.js";
import { Errand } from "../service/errand.js";

/**
 * @typedef {import("../service/api.js").Solved} Solved
 * @typedef {{answer: Solved, left: number[]}} Advice `left` has a cell for each press that is still to be made.
 */

export const solving = new Errand("play-notices");
/** The answers for one puzzle, each after some presses. @type {{puzzle: string, answers: (Advice & {after: number[]})[]}} */
let known = { puzzle: "", answers: [] };
/** The position that was last asked about. */
let asked = "";

function answers() {
  const puzzle = model.game ? query(model.game.puzzle) : "";
  if (puzzle !== known.puzzle) [known, asked] = [{ puzzle, answers: [] }, ""];
  return known.answers;
}

export const fromStart = () => answers().find(({ after }) => after.length === 0)?.answer;

/** @returns {Advice | undefined} */
export function fromHere() {
  const { presses = [], puzzle } = model.game ?? {};
  for (const { after, answer, left: all } of answers().toReversed()) {
    const left = [...all];
    const follows = (/** @type {number} */ cell) => {
      const at = left.indexOf(cell);
      return (puzzle?.mode === "free" ? at >= 0 : at === 0) && left.splice(at, 1);
    };
    // No press mends a board that cannot be solved.
    const holds = answer.status === "unsolvable" || presses.slice(after.length).every(follows);
    if (holds && after.every((cell, at) => presses[at] === cell)) return { answer, left };
  }
}

/** Asks for the minimum, and then for the way on if that `isWanted`. @param {boolean} isWanted @param {boolean} [again] Whether to repeat a question that failed. */
export function seek(isWanted, again) {
  const { game, position } = model;
  const after = game && !fromStart() ? [] : game && isWanted && !fromHere() ? game.presses : undefined;
  if (!game || !position || !after) {
    asked = "";
    return solving.state === "idle" || solving.drop();
  }
  const [puzzle, own] = [after.length > 0 ? position : game.puzzle, answers()];
  if (asked === `after ${after}` && (!again || solving.state === "running")) return;
  asked = `after ${after}`;
  solving.run("Solving…", async (signal, say) => {
    const answer = await stream("solve", request(puzzle), signal, ({ progress: { moves, lower_bound, done } }) => {
      if (moves !== null) say(`Solving: ${moves} presses so far, and at least ${lower_bound}.`, done);
    });
    if (answer.status === "unknown") throw new Error("The service found no answer in the time that it has.");
    own.push({
      after,
      answer,
      left: (answer.presses ?? []).flatMap((press) => Array(press.times).fill(cellAt(puzzle, press))),
    });
  });
}
