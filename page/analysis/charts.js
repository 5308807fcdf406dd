// The analysis's bar charts.

import { ALGORITHMS, hitLimit } from "../common/algorithms.js";
import { make, setVariables } from "../common/dom.js";
import { median, range } from "../common/numbers.js";
import { counted, duration } from "../common/words.js";

/**
 * @typedef {import("../service/api.js").RacedBoard} RacedBoard
 * @typedef {{name: string, figure: string, share: number, caveat: string}} Bar A bar with a caveat is hatched.
 */

/** Labels for more powers of ten than this would collide on a phone, so every other one is left out. */
const MOST_LABELLED_POWERS = 5;
const MOVES_INTERVALS = 4;

/** @param {Bar} bar */
function barRow({ name, figure, share, caveat }) {
  const fill = make("div", caveat ? "fill limit" : "fill");
  setVariables(fill, { share });
  const caption = make("p", "", name);
  if (caveat) caption.append(make("span", "tag limit", caveat));
  caption.append(make("strong", "", figure));
  return make("div", "", caption, make("div", "track", fill));
}

/**
 * @param {string} title
 * @param {Bar[]} bars
 * @param {string[]} ticks
 * @param {string} note
 */
function chart(title, bars, ticks, note) {
  const axis = make("div", "axis", ...ticks.map((tick) => make("span", "", tick)));
  axis.ariaHidden = "true";
  const figure = make(
    "figure",
    "card chart",
    make("h3", "", title),
    ...bars.map(barRow),
    axis,
    make("small", "", note),
  );
  setVariables(figure, { steps: ticks.length - 1 });
  return figure;
}

/**
 * Each algorithm's results on all the boards, their median time, and whether a limit cut that short.
 * @param {RacedBoard[]} boards
 */
function byAlgorithm(boards) {
  return boards[0].results.map(({ algorithm }, at) => {
    const results = boards.map((raced) => raced.results[at]);
    return {
      name: ALGORITHMS[algorithm].name,
      results,
      micros: median(results.map(({ time }) => time.median_us)),
      isCut: 2 * results.filter(hitLimit).length >= results.length,
    };
  });
}

/** @param {{micros: number, isCut: boolean}} time */
export const timeInWords = ({ micros, isCut }) => `${isCut ? "over " : ""}${duration(micros)}`;

/** @param {import("../service/api.js").Result[]} results */
function limitsInWords(results) {
  const timeouts = results.filter(({ outcome }) => outcome === "timeout").map(({ time }) => time.cpu_us);
  const caps = results.filter(({ outcome }) => outcome === "state_cap").length;
  const parts = [];
  if (timeouts.length > 0) parts.push(`${counted(timeouts.length, "time-out")} at ${duration(median(timeouts))} CPU`);
  if (caps > 0) parts.push(`${caps} at the state cap`);
  return parts.join(", ");
}

/** @param {RacedBoard[]} boards */
export function timeChart(boards) {
  const all = byAlgorithm(boards);
  const powers = all.map(({ micros }) => Math.log10(micros || 1));
  // The axis starts a little below the shortest time, so that its bar shows.
  const low = Math.floor(Math.min(...powers) - 0.1);
  const high = Math.ceil(Math.max(...powers));
  const bars = all.map((own, at) => ({
    name: own.name,
    figure: timeInWords(own),
    share: (powers[at] - low) / (high - low),
    caveat: limitsInWords(own.results),
  }));
  const labelStep = high - low > MOST_LABELLED_POWERS ? 2 : 1;
  const ticks = range(low, high).map((power) => ((power - low) % labelStep === 0 ? duration(10 ** power) : ""));
  return chart("Median time, log scale", bars, ticks, "Hatched: includes runs that a limit cut short.");
}

/** @param {RacedBoard[]} boards */
export function movesChart(boards) {
  const all = byAlgorithm(boards).map(({ name, results }) => {
    const answered = results.flatMap(({ moves }) => moves ?? []);
    const fallbacks = results.filter(({ fallback }) => fallback).length;
    return { name, moves: answered.length > 0 ? median(answered) : 0, fallbacks };
  });
  const interval = Math.ceil(Math.max(1, ...all.map(({ moves }) => moves)) / MOVES_INTERVALS);
  const bars = all.map(({ name, moves, fallbacks }) => ({
    name,
    figure: moves > 0 ? String(moves) : "None",
    share: moves / (MOVES_INTERVALS * interval),
    caveat: fallbacks > 0 ? `greedy's on ${counted(fallbacks, "board")}` : "",
  }));
  const ticks = range(0, MOVES_INTERVALS).map((at) => String(at * interval));
  return chart("Median moves", bars, ticks, "Hatched: includes boards where greedy's answer stands in.");
}
