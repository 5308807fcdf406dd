// The Analysis view: races thirty new boards, and shows each as it ends.

import { Line } from "./api.js";
import { picture } from "./board.js";
import { movesChart, timeChart } from "./charts.js";
import { button, element, fill, input, make, on, progress, range, select } from "./dom.js";
import { grid } from "./puzzle.js";
import { ALGORITHMS, counted, duration, hitLimit, outcomeTag, square } from "./words.js";

/** @typedef {import("./api.js").RacedBoard} RacedBoard */

const [COUNT, LIMIT_MS] = [30, 200];
const line = new Line();
/** The newest run. @type {{boards: RacedBoard[], finished: boolean}} */
let run = { boards: [], finished: false };

/** @param {RacedBoard} raced @param {number} number */
function row({ board, reference, results }, number) {
  const figures = results.map((result) => {
    const moves =
      result.moves === null ? "No answer" : counted(result.moves, "move") + (result.fallback ? " (fallback)" : "");
    const cost = `${duration(result.time.mean_us)}, ${counted(result.work, ALGORITHMS[result.algorithm].work)}`;
    return make("td", "", moves, make("small", "", cost), ...(hitLimit(result) ? [outcomeTag(result)] : []));
  });
  const miniature = picture(make("div", ""), { ...grid(board), states: reference.states });
  return make(
    "tr",
    "",
    make("th", "", String(number)),
    make("td", "", miniature),
    make("td", "", String(reference.moves)),
    ...figures,
  );
}

/** @param {string} status @param {boolean} running */
function report(status, running) {
  element("analysis-status").textContent = status;
  Object.assign(progress("analysis-progress"), { max: COUNT, value: run.boards.length });
  button("analysis-cancel").disabled = !running;
  button("analysis-csv").disabled = run.boards.length === 0;
}

async function analyse() {
  /** @type {typeof run} */
  const own = { boards: [], finished: false };
  run = own;
  const side = Number(select("analysis-size").value);
  const options = { game: select("analysis-game").value, improved: input("analysis-improved").checked };
  element("charts").replaceChildren();
  element("analysis-rows").replaceChildren();
  report("Racing…", true);
  try {
    const request = { ...options, rows: side, cols: side, count: COUNT, timeout_ms: LIMIT_MS };
    const { seed, summary, truncated } = await line.analyze(request, (raced) => {
      element("analysis-rows").append(row(raced, own.boards.push(raced)));
      report(`Raced ${own.boards.length} of ${COUNT}…`, true);
    });
    own.finished = true;
    element("charts").replaceChildren(timeChart(summary), movesChart(summary));
    const cut = truncated ? " Time ran out before the last." : "";
    report(
      `Raced ${counted(own.boards.length, "board")} from seed ${seed}, with ${LIMIT_MS} ms for each algorithm.${cut}`,
      false,
    );
  } finally {
    if (run === own && !own.finished) report(`Stopped after ${counted(own.boards.length, "board")}.`, false);
  }
}

/** The figures on show. Asking the service for its CSV would race the boards again. */
function download() {
  const lines = run.boards.flatMap(({ board, reference, results }, index) =>
    results.map(({ algorithm, outcome, fallback, moves, optimal, work, time }) => ({
      // The last bar keeps a spreadsheet from reading a board as a number.
      ...{ index, board: `${board.join("|")}|`, minimum: reference.moves },
      ...{ algorithm, outcome, fallback, moves, optimal, work, ...time },
    })),
  );
  const text = [Object.keys(lines[0]), ...lines.map(Object.values)].map((fields) => `${fields.join(",")}\n`);
  const link = make("a", "");
  Object.assign(link, { href: URL.createObjectURL(new Blob(text, { type: "text/csv" })), download: "analysis.csv" });
  link.click();
  URL.revokeObjectURL(link.href);
}

export const enter = () => (run.finished ? undefined : analyse());
export const leave = () => line.abort();

const heads = ["No.", "Board", "Minimum", ...Object.values(ALGORITHMS).map(({ name }) => name)];
element("analysis-head").append(make("tr", "", ...heads.map((head) => make("th", "", head))));
fill("analysis-size", range(3, 10), 6, square);
on("analysis-options", ["submit", "change"], analyse);
on("analysis-cancel", ["click"], leave);
on("analysis-csv", ["click"], download);
