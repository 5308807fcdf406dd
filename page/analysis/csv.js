// An analysis as CSV, in the columns of /v1/analyze. Asking the service for its CSV would race the boards again.

import { save } from "../common/dom.js";
import { hasAllBoards } from "./run.js";

/**
 * A record for each board and algorithm.
 * @param {import("./run.js").Run} run
 */
function records(run) {
  const { game, seed, improved } = run;
  const truncated = !hasAllBoards(run);
  const all = [];
  for (const [index, raced] of run.boards.entries()) {
    const { moves: minimum, rows, cols } = raced.reference;
    // The last bar keeps a spreadsheet from reading a board as a number.
    const board = `${raced.board.join("|")}|`;
    for (const { algorithm, outcome, fallback, moves, optimal, work, time } of raced.results) {
      const result = { algorithm, outcome, fallback, moves: fallback ? null : moves, optimal, work, ...time };
      const fallback_moves = fallback ? moves : null;
      all.push({ index, board, minimum, ...result, truncated, rows, cols, game, seed, improved, fallback_moves });
    }
  }
  return all;
}

/** @param {import("./run.js").Run} run */
export function download(run) {
  const all = records(run);
  const lines = [Object.keys(all[0]), ...all.map(Object.values)].map((fields) => `${fields.join(",")}\n`);
  save("analysis.csv", new Blob(lines, { type: "text/csv" }));
}
