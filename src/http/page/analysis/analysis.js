// The Analysis view: races thirty boards of one size, and then a few of each size. A run stays until the next.

import { picture } from "../board/board.js";
import { button, element, fill, input, kept, make, on, range, select } from "../common/dom.js";
import { ALGORITHMS, counted, duration, hitLimit, outcomeTag, STATE_CAP, square } from "../common/words.js";
import { model, watch } from "../model/model.js";
import { grid } from "../puzzle/puzzle.js";
import { stream } from "../service/api.js";
import { Errand } from "../service/errand.js";
import { movesChart, timeChart } from "./charts.js";
import { download } from "./csv.js";
import { growthChart } from "./growth.js";

/**
 * @typedef {import("../service/api.js").RacedBoard} RacedBoard
 * @typedef {{game: string, side: number, improved: boolean, seed: number}} Choice
 * @typedef {Choice & {boards: RacedBoard[], isWhole: boolean, growth: RacedBoard[][]}} Run `growth` has the boards of each side.
 */

const [COUNT, LIMIT_MS] = [30, 200];
const [GROWTH_SIDES, GROWTH_COUNT] = [range(2, 10), 5];

const analysing = new Errand("analysis-notices");
let run = /** @type {Run | null} */ (kept.get("analysis"));

/** @param {RacedBoard} raced @param {number} index */
function row({ board, reference, results }, index) {
  const figures = results.map((result) => {
    const moves =
      result.moves === null ? "No answer" : counted(result.moves, "move") + (result.fallback ? " (greedy's)" : "");
    const cost = `${duration(result.time.median_us)}, ${counted(result.work, ALGORITHMS[result.algorithm].work)}`;
    return make("td", "", moves, make("small", "", cost), ...(hitLimit(result) ? [outcomeTag(result)] : []));
  });
  const miniature = picture(make("div", ""), { ...grid(board), states: reference.states, layout: "grid" });
  return make(
    "tr",
    "",
    make("th", "", make("div", "", String(index + 1), miniature)),
    make("td", "", String(reference.moves)),
    ...figures,
  );
}

function render() {
  const { boards = [], growth = [] } = run ?? {};
  const rows = element("analysis-rows");
  if (boards.length < rows.childElementCount) rows.replaceChildren();
  rows.append(
    ...boards.map((raced, index) => (index < rows.childElementCount ? "" : row(raced, index))).filter(Boolean),
  );
  element("charts").replaceChildren(
    ...(boards.length ? [timeChart(boards), movesChart(boards)] : []),
    ...(growth.length ? [growthChart(growth, LIMIT_MS)] : []),
  );
  element("analysis-table").hidden = button("analysis-csv").disabled = boards.length === 0;
  const isCapped = [boards, ...growth]
    .flat()
    .some(({ results }) => results.some(({ outcome }) => outcome === "state_cap"));
  element("analysis-note").textContent = isCapped ? STATE_CAP : "";
  if (!run) return;
  const count = run.isWhole ? counted(boards.length, "board") : `${boards.length} of ${COUNT} boards`;
  element("analysis-status").textContent =
    `Raced ${count} of ${square(run.side)} from seed ${run.seed}, with ${LIMIT_MS} ms for each algorithm.`;
  kept.set("analysis", run);
}

/** @param {Run} own @param {AbortSignal} signal @param {(text: string, done: number) => void} say */
async function analyse(own, signal, say) {
  const { game, improved, seed } = own;
  /** @type {(side: number, more: object, onBoard: (raced: RacedBoard) => void) => Promise<{truncated: boolean}>} */
  const race = (side, more, onBoard) =>
    stream("analyze", { game, improved, seed, rows: side, cols: side, timeout_ms: LIMIT_MS, ...more }, signal, onBoard);
  if (!own.isWhole) {
    // The seed gives the same boards again, so those on show stay.
    let seen = 0;
    const { truncated } = await race(own.side, { count: COUNT }, (raced) => {
      if (++seen > own.boards.length) own.boards.push(raced);
      say(`Racing board ${Math.min(seen + 1, COUNT)} of ${COUNT}…`, seen / COUNT);
      render();
    });
    own.isWhole = !truncated;
    render();
  }
  for (const side of GROWTH_SIDES.slice(own.growth.length)) {
    say(`Measuring growth at ${square(side)}…`, own.growth.length / GROWTH_SIDES.length);
    // An algorithm that hit its limit on every board would do so on larger ones too.
    const last = own.growth.at(-1);
    const algorithms = last?.[0].results
      .filter((_, at) => !last.every(({ results }) => hitLimit(results[at])))
      .map(({ algorithm }) => algorithm);
    const boards = /** @type {RacedBoard[]} */ ([]);
    await race(side, { count: GROWTH_COUNT, algorithms, fallback: false }, (raced) => boards.push(raced));
    own.growth.push(boards);
    render();
  }
}

function start() {
  const seed = input("analysis-seed").value ? Number(input("analysis-seed").value) : Math.floor(Math.random() * 1e6);
  const choice = {
    game: select("analysis-game").value,
    side: Number(select("analysis-size").value),
    improved: input("analysis-improved").checked,
  };
  /** @type {Run} */
  const own = { ...choice, seed, boards: [], isWhole: false, growth: [] };
  run = own;
  render();
  analysing.run("Racing…", (signal, say) => analyse(own, signal, say));
}

const heads = ["Board", "Minimum", ...Object.values(ALGORITHMS).map(({ name }) => name)];
element("analysis-head").append(make("tr", "", ...heads.map((head) => make("th", "", head))));
fill("analysis-size", range(3, 10), run?.side ?? 6, square);
[select("analysis-game").value, input("analysis-improved").checked] = [
  run?.game ?? "lights_out",
  run?.improved ?? false,
];
render();
watch(() => model.view === "analysis" && !run && start());
on("analysis-options", "submit", start);
on("analysis-csv", "click", () => run && download(run));
