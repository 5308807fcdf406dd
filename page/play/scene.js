// Decides what to say of the game as it stands, and which marks go with that.

import { hasDials, isSolved } from "../puzzle/puzzle.js";
import { fromRows } from "../puzzle/request.js";
import * as advice from "./advice.js";
import * as words from "./message.js";
import { activity, aside, hasDraft, isEditing, wantsHint } from "./state.js";

/**
 * @typedef {import("../puzzle/puzzle.js").Puzzle} Puzzle
 * @typedef {import("./state.js").Scene} Scene
 */

/**
 * @param {import("../model/model.js").Play} game
 * @param {Puzzle} now
 * @returns {Scene}
 */
export function scene(game, now) {
  if (hasDraft()) return { text: "The text below has not been read yet. Press “Use this board”." };
  const usual = usualScene(game, now);
  if (!aside.value) return usual;
  // A remark must not hide that there is no solution, or what to do with the one on show.
  const isAdvice = !aside.value.mood && (activity.value === "following" || wantsHint.value);
  if (usual.mood === "refuted" || isAdvice) return { ...usual, text: `${aside.value.text} ${usual.text}` };
  return { marks: usual.marks, ...aside.value };
}

/**
 * @param {import("../model/model.js").Play} game
 * @param {Puzzle} now
 * @returns {Scene}
 */
function usualScene({ puzzle, presses }, now) {
  // Dials that are only half entered mostly have no solution, which is no news.
  if (isEditing() && hasDials(now)) return { text: words.editing(now) };
  const best = advice.fromStart();
  if (best?.status === "unsolvable") {
    const values = fromRows(best.certificate ?? []).cells;
    return { text: words.refutation(puzzle, best), mood: "refuted", marks: { kind: "weight", values } };
  }
  if (isEditing()) return { text: words.editing(now) };
  if (isSolved(now)) return { text: words.victory(presses.length, best), mood: presses.length > 0 ? "won" : undefined };

  const here = advice.fromHere();
  if (here?.answer.status === "unsolvable") return { text: words.deadEnd(presses.length), mood: "refuted" };
  if (here && wantsHint.value) return { text: words.hint(now, here.left[0]), marks: marksFor(now, [here.left[0]]) };
  if (here && activity.value === "following") {
    // Where order matters, only the next press shows.
    const shown = now.mode === "free" ? here.left : [here.left[0]];
    return { text: words.solution(now, here), marks: marksFor(now, shown) };
  }
  return { text: words.rules(now) };
}

/**
 * @param {Puzzle} now
 * @param {import("../puzzle/press.js").Press[]} presses
 * @returns {import("../board/buttons.js").Marks | undefined}
 */
function marksFor(now, presses) {
  if (hasDials(now)) return undefined;
  const values = now.cells.map(() => 0);
  for (const cell of presses) values[cell]++;
  return { kind: "press", values };
}
