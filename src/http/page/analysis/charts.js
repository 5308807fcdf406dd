// The analysis's bar charts.

import { make, range } from "../common/dom.js";
import { ALGORITHMS, counted, duration, hitLimit } from "../common/words.js";

/**
 * @typedef {import("../service/api.js").RacedBoard} RacedBoard
 * @typedef {{name: string, figure: string, share: number, caveat: string}} Bar A bar with a caveat is hatched.
 */

/** @param {string} title @param {Bar[]} bars @param {string[]} ticks @param {string} note */
function chart(title, bars, ticks, note) {
  const rows = bars.map(({ name, figure, share, caveat }) => {
    const fill = make("div", caveat ? "fill limit" : "fill");
    fill.style.setProperty("--share", String(share));
    const tags = caveat ? [make("span", "tag limit", caveat)] : [];
    return make("div", "", make("p", "", name, ...tags, make("strong", "", figure)), make("div", "track", fill));
  });
  const axis = make("div", "axis", ...ticks.map((tick) => make("span", "", tick)));
  axis.ariaHidden = "true";
  const figure = make("figure", "card chart", make("h3", "", title), ...rows, axis, make("small", "", note));
  figure.style.setProperty("--steps", String(ticks.length - 1));
  return figure;
}

/** @param {number[]} figures */
export function median(figures) {
  const sorted = figures.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Each algorithm's results on all the boards, and whether a limit cut its median short. @param {RacedBoard[]} boards */
export function byAlgorithm(boards) {
  return boards[0].results.map(({ algorithm }, at) => {
    const results = boards.map((raced) => raced.results[at]);
    const isCut = 2 * results.filter(hitLimit).length >= results.length;
    return {
      name: ALGORITHMS[algorithm].name,
      results,
      micros: median(results.map(({ time }) => time.median_us)),
      isCut,
    };
  });
}

/** @param {RacedBoard[]} boards */
export function timeChart(boards) {
  const all = byAlgorithm(boards);
  const powers = all.map(({ micros }) => Math.log10(micros || 1));
  const [low, high] = [Math.floor(Math.min(...powers) - 0.1), Math.ceil(Math.max(...powers))];
  const bars = all.map(({ name, results, micros, isCut }, at) => {
    const [timeouts, caps] = ["timeout", "state_cap"].map(
      (kind) => results.filter(({ outcome }) => outcome === kind).length,
    );
    const caveat = [timeouts && counted(timeouts, "time-out"), caps && `${caps} at the state cap`]
      .filter(Boolean)
      .join(", ");
    return {
      name,
      figure: `${isCut ? "over " : ""}${duration(micros)}`,
      share: (powers[at] - low) / (high - low),
      caveat,
    };
  });
  // Labels for more than five powers of ten would collide on a phone.
  const ticks = range(low, high).map((power) => (high - low > 5 && (power - low) % 2 ? "" : duration(10 ** power)));
  return chart("Median time, log scale", bars, ticks, "Hatched: includes runs that a limit cut short.");
}

/** @param {RacedBoard[]} boards */
export function movesChart(boards) {
  const all = byAlgorithm(boards).map(({ name, results }) => {
    const moves = median(results.flatMap(({ moves }) => moves ?? []));
    return { name, moves: moves || 0, fallbacks: results.filter(({ fallback }) => fallback).length };
  });
  const interval = Math.ceil(Math.max(1, ...all.map(({ moves }) => moves)) / 4);
  const bars = all.map(({ name, moves, fallbacks }) => ({
    name,
    figure: moves ? String(moves) : "None",
    share: moves / (4 * interval),
    caveat: fallbacks ? `greedy's on ${counted(fallbacks, "board")}` : "",
  }));
  return chart(
    "Median moves",
    bars,
    range(0, 4).map((at) => String(at * interval)),
    "Hatched: includes boards where greedy's answer stands in.",
  );
}
