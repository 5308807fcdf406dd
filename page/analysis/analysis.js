// The Analysis view. A run stays on show until the next has something to show, whatever happens in the other views.
// If that one fails, the last finished run comes back.

import { stateCapNote } from "../common/algorithms.js";
import { button, element, fill, input, on, select } from "../common/dom.js";
import { keep, keepFields, recall } from "../common/kept.js";
import { range } from "../common/numbers.js";
import { counted, square } from "../common/words.js";
import { model, watch } from "../model/model.js";
import { Scope } from "../model/scope.js";
import { Errand, errands } from "../service/errand.js";
import { movesChart, timeChart } from "./charts.js";
import { download } from "./csv.js";
import { growthChart } from "./growth.js";
import { COUNT, complete, hasAllBoards, isFinished, LIMIT_MS } from "./run.js";
import { withSaving } from "./saving.js";
import { showTable } from "./table.js";

/** @typedef {import("./run.js").Run} Run */

/** @type {Record<string, string>} */
const GAMES = { lights_out: "Lights Out", flipflop: "FlipFlop" };
const USUAL_SIDE = 6;
/** A board takes under a second, even if all four algorithms use up their limits. */
const PATIENCE_MS = 3000;

const runScope = new Scope();
const analysing = new Errand("analysis-notices", runScope);
let run = /** @type {Run | null} */ (recall("run"));
let finished = /** @type {Run | null} */ (recall("finished-run"));

const onShow = () => (finished && (run?.hasFailed || run?.boards.length === 0) ? finished : run);

function render() {
  const shown = onShow();
  const { boards = [], growth = [] } = shown ?? {};
  showTable(boards);
  const charts = element("charts");
  charts.replaceChildren();
  if (boards.length > 0) charts.append(withSaving(timeChart(boards), "time"), withSaving(movesChart(boards), "moves"));
  if (growth.length > 0) charts.append(withSaving(growthChart(growth), "growth"));

  button("analysis-csv").disabled = boards.length === 0;
  const results = boards.flatMap((raced) => raced.results);
  const summaries = growth.flatMap((size) => size.summary);
  element("analysis-note").textContent = stateCapNote(results, summaries);
  element("analysis-status").textContent = shown ? status(shown) : "";
  showIfCutOff();
}

/** @param {Run} own */
function status(own) {
  const count = hasAllBoards(own) ? counted(COUNT, "board") : `${own.boards.length} of ${COUNT} boards`;
  const boards = `${count} of ${square(own.side)} from seed ${own.seed}`;
  const kind = `${GAMES[own.game]}, with the ${own.improved ? "improved" : "classic"} algorithms`;
  const preface = own === run ? "" : "This is the last finished run. ";
  return `${preface}Raced ${boards}: ${kind}. Each gets ${LIMIT_MS} ms of CPU time for a board.`;
}

/** After a reload, no errand is left to tell that a run did not finish. */
function showIfCutOff() {
  element("analysis-cut-off").hidden = !run || isFinished(run) || analysing.state !== "idle";
}

/** @param {Run} own */
function goOn(own) {
  const onGain = () => {
    keep("run", own);
    if (isFinished(own)) {
      finished = own;
      keep("finished-run", own);
    }
    render();
  };
  /** @type {import("../service/errand.js").Action} */
  const measure = async (signal, say) => {
    own.hasFailed = false;
    onGain();
    try {
      await complete(own, signal, say, onGain);
    } catch (error) {
      if (signal.aborted) return;
      own.hasFailed = true;
      onGain();
      throw error;
    }
  };
  analysing.run("Racing…", measure, PATIENCE_MS);
}

function start() {
  const seed = input("analysis-seed").value.trim();
  run = {
    game: select("analysis-game").value,
    side: Number(select("analysis-size").value),
    improved: input("analysis-improved").checked,
    seed: seed ? Number(seed) : Math.floor(Math.random() * 1e6),
    boards: [],
    growth: [],
  };
  runScope.follow(run);
  goOn(run);
}

fill(select("analysis-game"), Object.keys(GAMES), "lights_out", (game) => GAMES[game]);
fill(select("analysis-size"), range(3, 10), USUAL_SIDE, square);
keepFields(element("analysis-options"));
render();
watch(() => {
  if (model.view === "analysis" && !run) start();
});
errands.addEventListener("change", showIfCutOff);
on("analysis-options", "submit", start);
on("analysis-continue", "click", () => run && goOn(run));
on("analysis-csv", "click", () => {
  const shown = onShow();
  if (shown) download(shown);
});
