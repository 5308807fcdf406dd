// An analysis as CSV, in the columns of /v1/analyze. Asking the service for its CSV would race the boards again.

import { make } from "../common/dom.js";

/** @param {import("./analysis.js").Run} run */
export function download({ boards, game, seed, improved, isWhole }) {
  const records = boards.flatMap(({ board, reference: { moves: minimum, rows, cols }, results }, index) =>
    results.map(({ algorithm, outcome, fallback, moves, optimal, work, time }) => ({
      // The last bar keeps a spreadsheet from reading a board as a number.
      ...{ index, board: `${board.join("|")}|`, minimum, algorithm, outcome, fallback, moves, optimal, work },
      ...{ ...time, truncated: !isWhole, rows, cols, game, seed, improved },
    })),
  );
  const lines = [Object.keys(records[0]), ...records.map(Object.values)].map((fields) => `${fields.join(",")}\n`);
  const link = make("a", "");
  Object.assign(link, { href: URL.createObjectURL(new Blob(lines, { type: "text/csv" })), download: "analysis.csv" });
  link.click();
  URL.revokeObjectURL(link.href);
}
