// One run of the analysis: thirty boards of one size, and then a few boards of each size, for the chart of growth.
//
// A run holds all that it has measured, so one that was cut off can say so, and can go on from there.

import { atALimit } from "../common/algorithms.js";
import { range } from "../common/numbers.js";
import { square } from "../common/words.js";
import { post, stream } from "../service/api.js";

/**
 * @typedef {import("../service/api.js").RacedBoard} RacedBoard
 * @typedef {import("../service/api.js").Growth} Growth
 * @typedef {import("../service/errand.js").Say} Say
 *
 * @typedef {object} Run
 * @property {string} game
 * @property {number} side
 * @property {boolean} improved
 * @property {number} seed
 * @property {RacedBoard[]} boards
 * @property {boolean} [hasFailed]
 * @property {Growth[]} growth Each side that is finished.
 */

export const COUNT = 30;
export const LIMIT_MS = 200;
export const GROWTH_SIDES = range(2, 10);
const GROWTH_COUNT = 5;

/** @param {Run} run */
export const hasAllBoards = ({ boards }) => boards.length === COUNT;
/** @param {Run} run */
export const isFinished = (run) => hasAllBoards(run) && run.growth.length === GROWTH_SIDES.length;

/**
 * Measures what a run still lacks, and calls `onGain` each time that it has more.
 * @param {Run} run
 * @param {AbortSignal} signal
 * @param {Say} say
 * @param {() => void} onGain
 */
export async function complete(run, signal, say, onGain) {
  if (!hasAllBoards(run)) {
    const tell = () =>
      say(`Racing board ${Math.min(run.boards.length + 1, COUNT)} of ${COUNT}…`, run.boards.length / COUNT);
    await race(run, run.side, await boardsLeft(run, signal), signal, (raced) => {
      run.boards.push(raced);
      tell();
      onGain();
    });
  }
  for (const side of GROWTH_SIDES.slice(run.growth.length)) {
    const tell = () => say(`Measuring growth at ${square(side)}…`, run.growth.length / GROWTH_SIDES.length);
    tell();
    // With a request for each side, the chart grows as they end.
    const options = {
      sizes: [side],
      seed: run.seed,
      count: GROWTH_COUNT,
      algorithms: stillRunning(run),
      fallback: false,
    };
    const { growth = [] } = await race(run, side, options, signal, tell);
    run.growth.push(...growth);
    onGain();
  }
}

/**
 * The fields that ask for the boards that a run has yet to race.
 * @param {Run} run
 * @param {AbortSignal} signal
 */
async function boardsLeft({ game, side, seed, boards }, signal) {
  const all = { rows: side, cols: side, count: COUNT, seed };
  if (boards.length === 0) return all;
  // Generate makes the same boards of a seed as analyze does.
  const { puzzles } = await post("generate", { ...all, game }, signal);
  return { boards: puzzles.slice(boards.length).map(({ puzzle }) => puzzle.board) };
}

/**
 * An algorithm that hit its limit on every board of the last size would do so on larger ones too.
 * @param {Run} run
 */
function stillRunning({ growth }) {
  const last = growth.at(-1);
  if (!last) return undefined;
  const finishedSome = last.summary.filter((summary) => atALimit(summary) < last.count);
  return finishedSome.map(({ algorithm }) => algorithm);
}

/**
 * @param {Run} run
 * @param {number} side
 * @param {object} options
 * @param {AbortSignal} signal
 * @param {(raced: RacedBoard) => void} onBoard
 */
async function race({ game, improved }, side, options, signal, onBoard) {
  const request = { game, improved, timeout_ms: LIMIT_MS, ...options };
  const conclusion = await stream("analyze", request, signal, onBoard);
  if (conclusion.truncated) {
    throw new Error(`This service allows an analysis too little time to finish ${square(side)}.`);
  }
  return conclusion;
}
