// One run of the analysis: thirty boards of one size, and then a few boards of each size, for the chart of growth.
//
// A run holds all that it has measured, so one that was cut off can say so, and can go on from there.

import { atALimit } from "../common/algorithms.js";
import { range } from "../common/numbers.js";
import { square } from "../common/words.js";
import { stream } from "../service/api.js";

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
    // The seed gives the same boards again, so those on show stay.
    let seen = 0;
    await race(run, run.side, { rows: run.side, cols: run.side, count: COUNT }, signal, (raced) => {
      seen++;
      if (seen > run.boards.length) run.boards.push(raced);
      say(`Racing board ${Math.min(seen + 1, COUNT)} of ${COUNT}…`, seen / COUNT);
      onGain();
    });
  }
  for (const side of GROWTH_SIDES.slice(run.growth.length)) {
    const tell = () => say(`Measuring growth at ${square(side)}…`, run.growth.length / GROWTH_SIDES.length);
    tell();
    // With a request for each side, the chart grows as they end.
    const options = { sizes: [side], count: GROWTH_COUNT, algorithms: stillRunning(run), fallback: false };
    const { growth = [] } = await race(run, side, options, signal, tell);
    run.growth.push(...growth);
    onGain();
  }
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
async function race({ game, improved, seed }, side, options, signal, onBoard) {
  const request = { game, improved, seed, timeout_ms: LIMIT_MS, ...options };
  const conclusion = await stream("analyze", request, signal, onBoard);
  if (conclusion.truncated) {
    throw new Error(`This service allows an analysis too little time to finish ${square(side)}.`);
  }
  return conclusion;
}
