// Calls the service's public API, by relative paths.

/**
 * @typedef {{row: number, col: number, times: number}} Press
 * @typedef {"greedy" | "divide_and_conquer" | "backtracking" | "bfs"} Algorithm
 * @typedef {"solved" | "unsolvable" | "timeout" | "state_cap"} Outcome
 * @typedef {{runs: number, min_us: number, median_us: number, mean_us: number, max_us: number, cpu_us: number}} Timing
 *
 * @typedef {object} Solved
 * @property {"optimal" | "feasible" | "unsolvable" | "unknown"} status
 * @property {number | null} moves
 * @property {number | null} lower_bound
 * @property {string[]} [grid]
 * @property {string[]} [certificate]
 * @property {number} states
 *
 * @typedef {object} Result
 * @property {Algorithm} algorithm
 * @property {Outcome} outcome
 * @property {Algorithm | null} fallback
 * @property {number | null} moves
 * @property {Press[]} presses
 * @property {boolean | null} optimal
 * @property {number} work
 * @property {Timing} time
 *
 * @typedef {object} Summary
 * @property {Algorithm} algorithm
 * @property {Record<Outcome, number>} outcomes
 * @property {number} fallbacks
 * @property {number | null} mean_moves
 * @property {number | null} mean_moves_with_fallbacks
 * @property {Timing | null} time
 *
 * @typedef {{reference: Solved, results: Result[]}} Race
 * @typedef {Race & {board: string[]}} RacedBoard
 * @typedef {{seed: number, summary: Summary[], truncated: boolean}} Conclusion
 * @typedef {{code: string, detail: string}} Problem
 *
 * @typedef {object} Answers
 * @property {Solved} solve
 * @property {{board: string[], remaining: Solved, hint: Press | null}} check
 * @property {{puzzles: {puzzle: {board: string[]}}[]}} generate
 * @property {Race} compare
 */

class Refusal extends Error {
  /** @param {Problem} problem */
  constructor({ code, detail }) {
    super(detail);
    this.code = code;
  }
}

export const key = {
  get: () => sessionStorage.getItem("flipflop-key") ?? "",
  set: (/** @type {string} */ value) => sessionStorage.setItem("flipflop-key", value),
  /** Called when the service refuses the key. */
  ask() {},
};

/** One kind of call, of which only the newest counts. Aborting a call also stops the service's work. */
export class Line {
  #controller = new AbortController();

  abort() {
    this.#controller.abort();
  }

  /** @param {string} route @param {object} request @param {string} accept */
  async #send(route, request, accept) {
    this.abort();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    const headers = { accept, ...(key.get() && { authorization: `Bearer ${key.get()}` }) };
    const body = JSON.stringify(request);
    const response = await fetch(`v1/${route}`, { method: "POST", headers, body, signal }).catch((error) => {
      throw signal.aborted ? error : new Error("The service cannot be reached.");
    });
    if (response.ok) return response;
    if (response.status === 401) key.ask();
    const isProblem = response.headers.get("content-type") === "application/problem+json";
    throw isProblem ? new Refusal(await response.json()) : new Error(`The service answered ${response.status}.`);
  }

  /**
   * @template {keyof Answers} Route
   * @param {Route} route
   * @param {object} request
   * @returns {Promise<Answers[Route]>}
   */
  async post(route, request) {
    return (await this.#send(route, request, "application/json")).json();
  }

  /**
   * @param {object} request
   * @param {(raced: RacedBoard) => void} onBoard
   * @returns {Promise<Conclusion>}
   */
  async analyze(request, onBoard) {
    const response = await this.#send("analyze", request, "application/x-ndjson");
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let [unfinished, conclusion] = ["", /** @type {Conclusion | undefined} */ (undefined)];
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) {
        /** @type {RacedBoard | Conclusion | {error: Problem}} */
        const item = JSON.parse(line);
        if ("error" in item) throw new Refusal(item.error);
        if ("summary" in item) conclusion = item;
        else onBoard(item);
      }
    }
    if (!conclusion) throw new Error("The analysis broke off.");
    return conclusion;
  }
}

/** The command that sends `request` to solve. It names the key's variable, never the key. @param {object} request */
export function curl(request) {
  const quote = (/** @type {string} */ text) => `'${text.replaceAll("'", "'\\''")}'`;
  const header = key.get() ? ' -H "Authorization: Bearer $FLIPFLOP_API_KEY"' : "";
  return `curl${header} -d ${quote(JSON.stringify(request))} ${quote(new URL("v1/solve", location.href).href)}`;
}
