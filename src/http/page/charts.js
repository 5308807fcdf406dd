// The analysis's bar charts.

import { make, range } from "./dom.js";
import { ALGORITHMS, counted, duration } from "./words.js";

/**
 * @typedef {import("./api.js").Summary} Summary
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

/** @param {Summary[]} summary */
export function timeChart(summary) {
  const powers = summary.map(({ time }) => Math.log10(time?.mean_us || 1));
  const [low, high] = [Math.floor(Math.min(...powers) - 0.1), Math.ceil(Math.max(...powers))];
  const bars = summary.map(({ algorithm, time, outcomes: { timeout, state_cap } }, at) => ({
    name: ALGORITHMS[algorithm].name,
    figure: `${timeout || state_cap ? "over " : ""}${duration(time?.mean_us ?? 0)}`,
    share: (powers[at] - low) / (high - low),
    caveat: [timeout && counted(timeout, "time-out"), state_cap && `${state_cap} at the state cap`]
      .filter(Boolean)
      .join(", "),
  }));
  // Labels for more than five powers of ten would collide on a phone.
  const ticks = range(low, high).map((power) => (high - low > 5 && (power - low) % 2 ? "" : duration(10 ** power)));
  return chart("Mean time, log scale", bars, ticks, "Hatched: includes runs that a limit cut short.");
}

/** @param {Summary[]} summary */
export function movesChart(summary) {
  const most = Math.max(1, ...summary.flatMap((each) => [each.mean_moves ?? 0, each.mean_moves_with_fallbacks ?? 0]));
  const interval = Math.ceil(most / 4);
  const bars = summary.map(({ algorithm, fallbacks, mean_moves: own, mean_moves_with_fallbacks: mixed }) => ({
    name: ALGORITHMS[algorithm].name,
    figure: mixed?.toFixed(1) ?? "None",
    share: (mixed ?? 0) / (4 * interval),
    caveat: fallbacks ? `${counted(fallbacks, "fallback")}${own === null ? "" : `; ${own.toFixed(1)} on its own`}` : "",
  }));
  const ticks = range(0, 4).map((at) => String(at * interval));
  return chart("Mean moves", bars, ticks, "Hatched: includes boards where greedy's answer stands in.");
}
