// The Give Up view: races the four algorithms on the current board, and replays their presses.

import { Line } from "./api.js";
import { picture } from "./board.js";
import { button, element, input, make, on, progress, select } from "./dom.js";
import { current } from "./play.js";
import { isSolved, press, request } from "./puzzle.js";
import { ALGORITHMS, counted, duration, outcomeTag } from "./words.js";

/**
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 * @typedef {{card: HTMLElement, steps: number, draw: (step: number) => void}} Racer
 */

const line = new Line();
/** @type {Racer[]} */
let racers = [];
let step = 0;
/** Set while the replay runs. @type {number | undefined} */
let timer;
/** Set while the service races. @type {number | undefined} */
let clock;

const lastStep = () => Math.max(0, ...racers.map(({ steps }) => steps));

/** @param {Puzzle} puzzle @param {import("./api.js").Result} result @param {boolean} improved @returns {Racer} */
function racer(puzzle, result, improved) {
  const about = ALGORITHMS[result.algorithm];
  const pressed = result.presses.flatMap(({ row, col, times }) =>
    Array.from({ length: times }, () => row * puzzle.cols + col),
  );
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
  const fallback = result.fallback ? [make("span", "tag limit", "Fallback: greedy's answer")] : [];
  const method = make("p", "method", (improved && about.improved) || about.method);
  const details = make("div", "about", make("h3", "", about.name), method, figures, outcomeTag(result), ...fallback);
  return {
    card: make("article", "card racer", board, details),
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

export function leave() {
  line.abort();
  clearInterval(clock);
  racers = [];
  seek(0, false);
  element("racers").replaceChildren();
  element("race-status").textContent = "";
}

export async function enter() {
  leave();
  const puzzle = current();
  if (!puzzle) return;
  const [limit, improved] = [Number(select("race-limit").value), input("race-improved").checked];
  const [bar, status, started] = [progress("race-progress"), element("race-status"), performance.now()];
  Object.assign(bar, { hidden: false, max: limit, value: 0 });
  const own = setInterval(() => (bar.value = performance.now() - started), 40);
  clock = own;
  status.textContent = `Racing, for up to ${duration(limit * 1000)}…`;
  const { reference, results } = await line
    .post("compare", { ...request(puzzle), timeout_ms: limit, improved })
    .finally(() => {
      clearInterval(own);
      if (clock === own) [bar.hidden, status.textContent] = [true, ""];
    });
  const verdict =
    reference.moves === -1
      ? "This board has no solution."
      : `The proven minimum is ${counted(reference.moves ?? 0, "move")}.`;
  status.textContent = `${verdict} Each time is the median of runs measured just now.`;
  racers = results.map((result) => racer(puzzle, result, improved));
  element("racers").replaceChildren(...racers.map(({ card }) => card));
  seek(0, true);
}

on("race-options", ["submit", "change"], enter);
on("replay-toggle", ["click"], () => seek(step >= lastStep() ? 0 : step, !timer));
on("replay-step", ["click"], () => seek(step + 1, false));
