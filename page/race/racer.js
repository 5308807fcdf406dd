// One algorithm's card in a race: its board, which replays its presses, and its figures.

import { picture } from "../board/board.js";
import { ALGORITHMS, outcomeTag } from "../common/algorithms.js";
import { make } from "../common/dom.js";
import { counted, duration } from "../common/words.js";
import { afterPress, pressesOf } from "../puzzle/press.js";
import { isSolved } from "../puzzle/puzzle.js";

/** @typedef {{card: HTMLElement, steps: number, draw: (step: number) => void}} Racer */

/**
 * @param {import("../puzzle/puzzle.js").Puzzle} puzzle
 * @param {import("../service/api.js").Result} result
 * @param {boolean} isImproved
 * @returns {Racer}
 */
export function racer(puzzle, result, isImproved) {
  const presses = pressesOf(puzzle, result.presses);
  const frames = [puzzle];
  for (const press of presses) frames.push(afterPress(frames[frames.length - 1], press));

  const about = ALGORITHMS[result.algorithm];
  const board = make("div", "");
  const moves = make("dd", "");
  const figures = make("dl", "", make("dt", "", "Moves"), moves);
  figures.append(make("dt", "", "Time"), make("dd", "", duration(result.time.median_us)));
  figures.append(make("dt", "", "Work"), make("dd", "", counted(result.work, about.work)));
  const tags = make("p", "tags", outcomeTag(result));
  const hasMoves = result.moves !== null && result.moves >= 0;
  if (result.fallback && hasMoves) tags.append(make("span", "tag limit", "Greedy's moves"));
  const method = make("p", "method", isImproved ? (about.improved ?? about.method) : about.method);

  return {
    card: make("article", "card racer", make("h3", "", about.name), board, make("div", "about", figures, tags, method)),
    steps: presses.length,
    draw(step) {
      const done = Math.min(step, presses.length);
      const isWon = done === presses.length && isSolved(frames[done]);
      picture(board, frames[done], isWon ? undefined : presses[done - 1]);
      board.classList.toggle("won", isWon);
      moves.textContent = hasMoves ? `${done} of ${presses.length}${isWon ? " ✓" : ""}` : "None";
    },
  };
}
