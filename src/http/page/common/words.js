// Names and figures as the page prints them.

import { make } from "./dom.js";

/** @type {Record<import("../service/api.js").Algorithm, {name: string, work: string, method: string, improved?: string}>} */
export const ALGORITHMS = {
  greedy: { name: "Greedy", work: "pattern", method: "Tries every first row, and chases the rest down." },
  divide_and_conquer: {
    name: "Divide and conquer",
    work: "pattern",
    method: "Solves the quadrants, the halves, then the whole.",
    improved: "Solves region by region, and cancels repeated presses.",
  },
  backtracking: {
    name: "Backtracking",
    work: "node",
    method: "Decides cell by cell, and cuts a branch that costs too much.",
    improved: "Decides cell by cell, and cuts a branch that leaves a cell wrong.",
  },
  bfs: {
    name: "Breadth-first search",
    work: "state",
    method: "Visits every board one press away, then two, and so on.",
    improved: "Searches from the board and from the goal, to meet in the middle.",
  },
};

const OUTCOMES = { solved: "Solved", unsolvable: "Unsolvable", timeout: "Timed out", state_cap: "Hit the state cap" };

const SHORT = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count < 10_000 ? count : COMPACT.format(count)} ${noun}${count === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;

/** @param {number} micros */
export function duration(micros) {
  const units = /** @type {const} */ ([
    [1e6, "s"],
    [1e3, "ms"],
    [1, "µs"],
  ]);
  const [size, unit] = units.find(([size]) => micros >= size) ?? [1e-3, "ns"];
  return `${SHORT.format(micros / size)} ${unit}`;
}

/** @param {import("../service/api.js").Result} result */
export const hitLimit = ({ outcome }) => outcome === "timeout" || outcome === "state_cap";

/** @param {import("../service/api.js").Result} result */
export function outcomeTag(result) {
  const quality = result.outcome !== "solved" ? "" : result.optimal ? ", minimal" : ", not minimal";
  return make("span", `tag ${hitLimit(result) ? "limit" : result.outcome}`, OUTCOMES[result.outcome] + quality);
}

export const STATE_CAP =
  "The state cap: breadth-first search remembers every board that it has seen, and is stopped at a million, before they fill the memory.";

/** @param {number} side */
export const square = (side) => `${side}×${side}`;
