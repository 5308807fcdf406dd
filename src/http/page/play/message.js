// The words beside the board.

import { counted } from "../common/words.js";
import { wanted } from "../puzzle/press.js";
import { isSolved, spoken } from "../puzzle/puzzle.js";

/** @typedef {import("../puzzle/puzzle.js").Puzzle} Puzzle */

/** @param {Puzzle} puzzle */
export const task = ({ goal, states }) =>
  `${goal === "any" ? "Make" : "Turn"} every ${states === 2 ? "light" : "cell"} ${spoken(states, goal)}`;

/** Which cells the mode allows now. @param {Puzzle} now */
export function allowed(now) {
  const kind = wanted(now) === "lit" ? "a lit" : "an unlit";
  if (now.mode === "free") return "";
  if (now.mode !== "alternate") return `Only ${kind} cell can be pressed.`;
  return now.first ? `Lit and unlit take turns: now press ${kind} cell.` : "Press lit and unlit cells in turn.";
}

/** @param {Puzzle} now */
export function rules(now) {
  const reached =
    { plus: "a cell and its neighbours", neighbours: "a cell's neighbours" }[now.pattern] ??
    `the cells in its ${now.pattern.replace("_", " and ")} pattern`;
  const far = now.wrap ? ", across the edges too" : now.layout === "cube" ? ", over the cube's edges too" : "";
  return `A press ${now.states === 2 ? "flips" : "advances"} ${reached}${far}${now.states === 3 ? ": red, green, blue, then red" : ""}. ${allowed(now)}`;
}

/** @param {Puzzle} now @param {import("../service/api.js").Solved} answer */
export function refutation(now, { certificate }) {
  if (!certificate)
    return now.mode === "free"
      ? "No solution exists, whichever state is the goal."
      : "No solution exists under these rules.";
  return now.states === 2
    ? "No solution exists. Every press flips an even number of the striped cells, but an odd number of them must change."
    : `No solution exists. Weight each striped cell by its small number: no press changes their sum mod ${now.states}, and the goal's sum differs.`;
}

/** @param {Puzzle} now @param {number} moves @param {import("../service/api.js").Solved} [best] */
export function victory(now, moves, best) {
  if (!isSolved(now)) return "";
  if (moves === 0) return "This board is at its goal already.";
  const rating =
    best?.status !== "optimal"
      ? ""
      : moves === best.moves
        ? " That is the proven minimum."
        : ` It can be done in ${best.moves}.`;
  return `You won in ${counted(moves, "move")}!${rating}`;
}

/** @param {Puzzle} now @param {import("./advice.js").Advice} advice */
export function solution(now, { answer, left }) {
  const how =
    now.mode === "free"
      ? `Press each ringed cell ${now.states === 2 ? "once" : "as often as it says"}`
      : "Press the ringed cell, and the next will show";
  return `${how}: ${counted(left.length, "press")}, ${answer.status === "optimal" ? "the proven minimum" : "the fewest found in time"}.`;
}
