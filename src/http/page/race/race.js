// The Give Up view: races the four algorithms on the current board, and replays their presses.

import { picture } from "../board/board.js";
import { button, element, input, make, on, select } from "../common/dom.js";
import { ALGORITHMS, counted, duration, outcomeTag, STATE_CAP } from "../common/words.js";
import { model, watch } from "../model/model.js";
import { open } from "../model/opening.js";
import { query } from "../puzzle/link.js";
import { press } from "../puzzle/press.js";
import { cellAt, HOLE, isSolved, request, width } from "../puzzle/puzzle.js";
import { post } from "../service/api.js";
import { Errand } from "../service/errand.js";

/**
 * @typedef {import("../puzzle/puzzle.js").Puzzle} Puzzle
 * @typedef {{card: HTMLElement, steps: number, draw: (step: number) => void}} Racer
 */

const MAX_SIDE = 10;
const racing = new Errand("race-notices");
/** The position that is being raced, or was. */
let raced = "";
/** @type {Racer[]} */
let racers = [];
let step = 0;
/** Set while the replay runs. @type {number | undefined} */
let timer;

const lastStep = () => Math.max(0, ...racers.map(({ steps }) => steps));

/** @param {Puzzle} puzzle @param {import("../service/api.js").Result} result @param {boolean} improved @returns {Racer} */
function racer(puzzle, result, improved) {
  const about = ALGORITHMS[result.algorithm];
  const pressed = result.presses.flatMap((each) => Array(each.times).fill(cellAt(puzzle, each)));
  const frames = [puzzle];
  for (const cell of pressed) frames.push(press(frames[frames.length - 1], cell));

  const [board, moves] = [make("div", ""), make("dd", "")];
  const figures = make(
    "dl",
    "",
    make("dt", "", "Moves"),
    moves,
    make("dt", "", "Time"),
    make("dd", "", duration(result.time.median_us)),
    make("dt", "", "Work"),
    make("dd", "", counted(result.work, about.work)),
  );
  const fallback = result.fallback ? [make("span", "tag limit", "Greedy's moves")] : [];
  const method = make("p", "method", (improved && about.improved) || about.method);
  const details = make("div", "about", figures, make("p", "tags", outcomeTag(result), ...fallback), method);
  return {
    card: make("article", "card racer", make("h3", "", about.name), board, details),
    steps: pressed.length,
    draw(step) {
      const done = Math.min(step, pressed.length);
      const won = done === pressed.length && isSolved(frames[done]);
      picture(board, frames[done], won ? undefined : pressed[done - 1]).classList.toggle("won", won);
      moves.textContent = (result.moves ?? -1) < 0 ? "None" : `${done} of ${pressed.length}${won ? " ✓" : ""}`;
    },
  };
}

/** Shows a step of the replay, and goes on from it if `running`. @param {number} next @param {boolean} running */
function seek(next, running) {
  step = next;
  clearTimeout(timer);
  const [ended, delay] = [step >= lastStep(), 800 / 2 ** input("replay-speed").valueAsNumber];
  timer = running && !ended ? setTimeout(() => seek(step + 1, true), delay) : undefined;
  for (const { draw } of racers) draw(step);
  button("replay-toggle").textContent = timer ? "Pause" : ended ? "Replay" : "Resume";
  button("replay-toggle").disabled = lastStep() === 0;
  button("replay-step").disabled = ended;
}

function clear() {
  racers = [];
  seek(0, false);
  element("racers").replaceChildren();
  element("race-status").textContent = element("race-note").textContent = "";
}

/** @param {Puzzle} puzzle */
function isRaceable(puzzle) {
  const isPlain =
    puzzle.layout === "grid" &&
    puzzle.mode === "free" &&
    puzzle.pattern === "plus" &&
    !puzzle.wrap &&
    !puzzle.cells.includes(HOLE);
  return isPlain && puzzle.states <= 3 && Math.max(puzzle.lengths.length, width(puzzle)) <= MAX_SIDE;
}

function race() {
  const puzzle = model.position;
  if (!puzzle) return open();
  raced = query(puzzle);
  clear();
  if (!isRaceable(puzzle)) {
    racing.drop();
    element("race-status").textContent =
      `These algorithms play only plain Lights Out and FlipFlop, up to ${MAX_SIDE}×${MAX_SIDE}. For this board, use Solve under Play.`;
    return;
  }
  const [limit, improved] = [Number(select("race-limit").value), input("race-improved").checked];
  racing.run(`Racing, with ${duration(limit * 1000)} for each algorithm…`, async (signal, say) => {
    // On one free core, the two slow algorithms take their limits in turn.
    const [started, expected] = [performance.now(), 2 * limit + 1000];
    const clock = setInterval(() => {
      const waited = performance.now() - started;
      if (waited > expected) say(`Still waiting, after ${Math.round(waited / 1000)} s. The service seems to be busy.`);
    }, 500);
    const { reference, results } = await post(
      "compare",
      { ...request(puzzle), timeout_ms: limit, improved },
      signal,
    ).finally(() => clearInterval(clock));
    element("race-status").textContent =
      reference.moves === -1
        ? "This board has no solution."
        : `The proven minimum is ${counted(reference.moves ?? 0, "move")}.`;
    element("race-note").textContent =
      `Each time is the median of runs measured just now. ${results.some(({ outcome }) => outcome === "state_cap") ? STATE_CAP : ""}`;
    racers = results.map((result) => racer(puzzle, result, improved));
    element("racers").replaceChildren(...racers.map(({ card }) => card));
    seek(0, true);
  });
}

watch(() => {
  if (model.view === "give-up" && model.position) return raced === query(model.position) || race();
  // A race that nobody watches is stopped, and a replay waits.
  if (racing.state === "idle" && model.position) return seek(step, false);
  raced = "";
  racing.drop();
  clear();
});
on("race-options", "submit", race);
on("race-options", "change", race);
on("replay-toggle", "click", () => seek(step >= lastStep() ? 0 : step, !timer));
on("replay-step", "click", () => seek(step + 1, false));
