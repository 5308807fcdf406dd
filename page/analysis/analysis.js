// The Analysis view. A run stays on show until the next, whatever happens in the other views.

import { stateCapNote } from "../common/algorithms.js";
import { button, element, fill, input, on, select } from "../common/dom.js";
import { keep, recall } from "../common/kept.js";
import { range } from "../common/numbers.js";
import { counted, square } from "../common/words.js";
import { model, watch } from "../model/model.js";
import { Scope } from "../model/scope.js";
import { Errand, errands } from "../service/errand.js";
import { movesChart, timeChart } from "./charts.js";
import { download } from "./csv.js";
import { growthChart } from "./growth.js";
import { COUNT, complete, hasAllBoards, isFinished, LIMIT_MS } from "./run.js";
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

function render() {
  const { boards = [], growth = [] } = run ?? {};
  showTable(boards);
  const charts = element("charts");
  charts.replaceChildren();
  if (boards.length > 0) charts.append(timeChart(boards), movesChart(boards));
  if (growth.length > 0) charts.append(growthChart(growth));

  button("analysis-csv").disabled = boards.length === 0;
  const results = boards.flatMap((raced) => raced.results);
  const summaries = growth.flatMap((size) => size.summary);
  element("analysis-note").textContent = stateCapNote(results, summaries);
  element("analysis-status").textContent = run ? status(run) : "";
  showIfCutOff();
}

/** @param {Run} own */
function status(own) {
  const count = hasAllBoards(own) ? counted(COUNT, "board") : `${own.boards.length} of ${COUNT} boards`;
  const boards = `${count} of ${square(own.side)} from seed ${own.seed}`;
  const kind = `${GAMES[own.game]}, with the ${own.improved ? "improved" : "classic"} algorithms`;
  return `Raced ${boards}: ${kind}. Each gets ${LIMIT_MS} ms of CPU time for a board.`;
}

/** After a reload, no errand is left to tell that a run did not finish. */
function showIfCutOff() {
  element("analysis-cut-off").hidden = !run || isFinished(run) || analysing.state !== "idle";
}

/** @param {Run} own */
function goOn(own) {
  const onGain = () => {
    keep("run", own);
    render();
  };
  analysing.run("Racing…", (signal, say) => complete(own, signal, say, onGain), PATIENCE_MS);
  onGain();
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

fill(select("analysis-game"), Object.keys(GAMES), run?.game ?? "lights_out", (game) => GAMES[game]);
fill(select("analysis-size"), range(3, 10), run?.side ?? USUAL_SIDE, square);
input("analysis-improved").checked = run?.improved ?? false;
render();
watch(() => {
  if (model.view === "analysis" && !run) start();
});
errands.addEventListener("change", showIfCutOff);
on("analysis-options", "submit", start);
on("analysis-continue", "click", () => run && goOn(run));
on("analysis-csv", "click", () => run && download(run));
