// The Race view: races the four algorithms from the present position, and replays their presses.

import { stateCapNote } from "../common/algorithms.js";
import { button, element, input, on, select } from "../common/dom.js";
import { keepFields } from "../common/kept.js";
import { counted, duration } from "../common/words.js";
import { model, scopes, watch } from "../model/model.js";
import { open } from "../model/opening.js";
import { hasDraft } from "../play/state.js";
import { HOLE, hasDials, UNCOUNTED } from "../puzzle/puzzle.js";
import { toRequest } from "../puzzle/request.js";
import { width } from "../puzzle/shape.js";
import { post } from "../service/api.js";
import { Errand } from "../service/errand.js";
import { racer } from "./racer.js";

/**
 * @typedef {import("../puzzle/puzzle.js").Puzzle} Puzzle
 * @typedef {{status: string, note: string, racers: import("./racer.js").Racer[]}} Finish
 */

const MAX_SIDE = 10;
/** A step of the replay takes this long at the lowest speed, and half as long at each higher one. */
const SLOWEST_STEP_MS = 800;
/** @type {Finish} */
const NONE = { status: "", note: "", racers: [] };
/** The browser's Back can lead here while text waits in the editor. The board on show is then not the one meant. */
const UNREAD = { ...NONE, status: "Text is waiting in the editor under Play. Use it or discard it first." };

/** A race that nobody watches is stopped, but its finish stays for as long as the position does. */
const racing = new Errand("race-notices", scopes.view);
const finish = scopes.position.own(NONE);
const step = scopes.position.own(0);
const isReplaying = scopes.view.own(false);
/** @type {number | undefined} */
let timer;

const lastStep = () => Math.max(0, ...finish.value.racers.map(({ steps }) => steps));

/** Shows the finish at the replay's step, and sets the next step going. */
function render() {
  const { status, note, racers } = hasDraft() ? UNREAD : finish.value;
  element("race-status").textContent = status;
  element("race-note").textContent = note;
  const cards = racers.map(({ card }) => card);
  if (element("racers").firstChild !== (cards[0] ?? null)) element("racers").replaceChildren(...cards);
  for (const each of racers) each.draw(step.value);

  const hasEnded = step.value >= lastStep();
  if (hasEnded) isReplaying.value = false;
  const toStart = hasEnded ? "Replay" : "Resume";
  button("replay-toggle").textContent = isReplaying.value ? "Pause" : toStart;
  button("replay-toggle").disabled = lastStep() === 0;
  button("replay-step").disabled = hasEnded;

  clearTimeout(timer);
  if (!isReplaying.value) return;
  timer = setTimeout(() => seek(step.value + 1, true), SLOWEST_STEP_MS / 2 ** input("replay-speed").valueAsNumber);
}

/**
 * @param {number} next
 * @param {boolean} goesOn
 */
function seek(next, goesOn) {
  step.value = next;
  isReplaying.value = goesOn;
  render();
}

/** @param {Puzzle} puzzle */
function isRaceable(puzzle) {
  const { layout, mode, pattern, wrap, cells, states, lengths, goal } = puzzle;
  if (puzzle.buttons || puzzle.locked?.length || (Array.isArray(goal) && goal.includes(UNCOUNTED))) return false;
  const isPlain = layout === "grid" && mode === "free" && pattern === "plus" && !wrap && !hasDials(puzzle);
  return isPlain && !cells.includes(HOLE) && states <= 3 && Math.max(lengths.length, width(puzzle)) <= MAX_SIDE;
}

/** @param {Puzzle} puzzle */
function race(puzzle) {
  if (!isRaceable(puzzle)) {
    const status = `These algorithms play only plain Lights Out and FlipFlop, up to ${MAX_SIDE}×${MAX_SIDE}. For this puzzle, use Solve under Play.`;
    finish.value = { ...NONE, status };
    return;
  }
  finish.value = NONE;
  const limitMs = Number(select("race-limit").value);
  const improved = input("race-improved").checked;
  /** @type {import("../service/errand.js").Action} */
  const compare = async (signal) => {
    const { reference, results } = await post(
      "compare",
      { ...toRequest(puzzle), timeout_ms: limitMs, improved },
      signal,
    );
    const minimum = `The proven minimum is ${counted(reference.moves ?? 0, "move")}.`;
    finish.value = {
      status: reference.status === "unsolvable" ? "This board has no solution." : minimum,
      note: `Each time is the median of runs measured just now. The limit is CPU time, so a busy service takes longer to answer. ${stateCapNote(results)}`,
      racers: results.map((result) => racer(puzzle, result, improved)),
    };
    seek(0, true);
  };
  // On one free core, the two slow algorithms take their limits in turn.
  const patienceMs = 2 * limitMs + 1000;
  racing.run(`Racing, with ${duration(limitMs * 1000)} of CPU time for each algorithm…`, compare, patienceMs);
}

function raceAgain() {
  if (model.position) race(model.position);
  else open();
  render();
}

keepFields(element("race-options"));
watch(() => {
  const isDue = model.view === "race" && finish.value === NONE && racing.state === "idle" && !hasDraft();
  if (isDue && model.position) race(model.position);
  render();
});
on("race-options", "submit", raceAgain);
on("race-options", "change", raceAgain);
on("replay-toggle", "click", () => seek(step.value >= lastStep() ? 0 : step.value, !isReplaying.value));
on("replay-step", "click", () => seek(step.value + 1, false));
