// The table of each board's figures.

import { picture } from "../board/board.js";
import { ALGORITHMS, hitLimit, outcomeTag } from "../common/algorithms.js";
import { element, make } from "../common/dom.js";
import { counted, duration } from "../common/words.js";
import { fromRows } from "../puzzle/request.js";

/** @typedef {import("../service/api.js").RacedBoard} RacedBoard */

/**
 * A run's list of boards only grows, so the rows that are there already stay.
 * @type {RacedBoard[] | undefined}
 */
let shown;

/** @param {RacedBoard[]} boards */
export function showTable(boards) {
  const rows = element("analysis-rows");
  if (boards !== shown) rows.replaceChildren();
  shown = boards;
  for (let index = rows.childElementCount; index < boards.length; index++) rows.append(row(boards[index], index));
  element("analysis-table").hidden = boards.length === 0;
}

/**
 * @param {RacedBoard} raced
 * @param {number} index From 0, as in the CSV.
 */
function row({ board, reference, results }, index) {
  const miniature = picture(make("div", ""), { ...fromRows(board), states: reference.states, layout: "grid" });
  const head = make("th", "", make("div", "", String(index), miniature));
  return make("tr", "", head, make("td", "", String(reference.moves)), ...results.map(figures));
}

/** @param {import("../service/api.js").Result} result */
function figures(result) {
  let moves = result.moves === null ? "No answer" : counted(result.moves, "move");
  if (result.fallback) moves += " (greedy's)";
  const cost = `${duration(result.time.median_us)}, ${counted(result.work, ALGORITHMS[result.algorithm].work)}`;
  const cell = make("td", "", moves, make("small", "", cost));
  if (hitLimit(result)) cell.append(outcomeTag(result));
  return cell;
}

const heads = ["Board", "Minimum", ...Object.values(ALGORITHMS).map(({ name }) => name)];
element("analysis-head").append(make("tr", "", ...heads.map((head) => make("th", "", head))));
