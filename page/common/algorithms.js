// The four classic algorithms and their outcomes, in words. The race and the analysis share them.

import { make } from "./dom.js";
import { duration } from "./words.js";

/**
 * @typedef {import("../service/api.js").Result} Result
 *
 * @typedef {object} About
 * @property {string} name
 * @property {string} work What its work is counted in.
 * @property {string} method
 * @property {string} [improved] Its method with the switch Improved, if that differs.
 */

/** @type {Record<import("../service/api.js").Algorithm, About>} */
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

/** @param {Result} result */
export const hitLimit = ({ outcome }) => outcome === "timeout" || outcome === "state_cap";

/**
 * On how many boards an algorithm hit either limit.
 * @param {import("../service/api.js").Summary} summary
 */
export const atALimit = ({ outcomes }) => outcomes.timeout + outcomes.state_cap;

/** @param {Result} result */
export function outcomeTag(result) {
  let text = OUTCOMES[result.outcome];
  if (result.outcome === "solved") text += result.optimal ? ", minimal" : ", not minimal";
  // The limit is in CPU time, and the time beside this tag is by the clock.
  if (result.outcome === "timeout") text += `, ${duration(result.time.cpu_us)} CPU`;
  return make("span", `tag ${hitLimit(result) ? "limit" : result.outcome}`, text);
}

/**
 * Explains the state cap, if any of these results or summaries hit it.
 * @param {Result[]} results
 * @param {import("../service/api.js").Summary[]} summaries
 */
export function stateCapNote(results, summaries = []) {
  const isInSummary = summaries.some(({ outcomes }) => outcomes.state_cap > 0);
  if (!isInSummary && !results.some(({ outcome }) => outcome === "state_cap")) return "";
  return "The state cap: breadth-first search remembers every board that it has seen, and is stopped at a million, before they fill the memory.";
}
