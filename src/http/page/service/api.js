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
 * @property {Press[]} [presses]
 * @property {{status: string, changes: number, board: string[]}} [nearest]
 * @property {number} rows
 * @property {number} cols
 * @property {number} elapsed_us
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
 * @typedef {{reference: Solved, results: Result[]}} Race
 * @typedef {Race & {board: string[]}} RacedBoard
 * @typedef {{moves: number | null, lower_bound: number | null, done?: number}} Progress
 *
 * @typedef {object} Answers
 * @property {Solved} solve
 * @property {{board: string[], remaining: Solved}} check
 * @property {{puzzles: {puzzle: {board: string[]}}[]}} generate
 * @property {Race} compare
 *
 * @typedef {object} Streams Each has its early lines, and its last.
 * @property {[{progress: Progress}, Solved]} solve
 * @property {[RacedBoard, {truncated: boolean}]} analyze
 */

/** A call that failed: with the service's own code, or with `unreachable`. */
export class Failure extends Error {
  /** @param {{code: string, detail?: string}} problem */
  constructor({ code, detail }) {
    super(detail);
    this.code = code;
  }
}

export const key = {
  get: () => sessionStorage.getItem("flipflop-key") ?? "",
  set: (/** @type {string} */ value) => sessionStorage.setItem("flipflop-key", value),
};

/** @param {AbortSignal} signal @returns {never} */
function lost(signal) {
  signal.throwIfAborted();
  throw new Failure({ code: "unreachable" });
}

/** Aborting a call also stops the service's work. @param {string} route @param {object} request @param {string} accept @param {AbortSignal} signal */
async function send(route, request, accept, signal) {
  const headers = { accept, ...(key.get() && { authorization: `Bearer ${key.get()}` }) };
  const response = await fetch(`v1/${route}`, { method: "POST", headers, body: JSON.stringify(request), signal }).catch(
    () => lost(signal),
  );
  if (response.ok) return response;
  // Any other error is a proxy's, which found no service behind it.
  if (response.headers.get("content-type") !== "application/problem+json") lost(signal);
  throw new Failure(await response.json().catch(() => lost(signal)));
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<Answers[Route]>}
 */
export async function post(route, request, signal) {
  return (await send(route, request, "application/json", signal)).json().catch(() => lost(signal));
}

/**
 * @template {keyof Streams} Route
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {(line: Streams[Route][0]) => void} onLine
 * @returns {Promise<Streams[Route][1]>}
 */
export async function stream(route, request, signal, onLine) {
  const response = await send(route, request, "application/x-ndjson", signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let [unfinished, last] = ["", undefined];
  for (;;) {
    const chunk = await reader?.read().catch(() => lost(signal));
    signal.throwIfAborted();
    if (!chunk || chunk.done) return last ?? lost(signal);
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const item of lines.map((line) => JSON.parse(line))) {
      if ("error" in item) throw new Failure(item.error);
      if ("status" in item || "summary" in item) last = item;
      else onLine(item);
    }
  }
}

/** The command that sends `request` to solve. It names the key's variable, never the key. @param {object} request */
export function curl(request) {
  const quote = (/** @type {string} */ text) => `'${text.replaceAll("'", "'\\''")}'`;
  const header = key.get() ? ' -H "Authorization: Bearer $FLIPFLOP_API_KEY"' : "";
  return `curl${header} -d ${quote(JSON.stringify(request))} ${quote(new URL("v1/solve", location.href).href)}`;
}
