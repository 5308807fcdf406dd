// Calls the service's public API, by relative paths.

import { keep, recall } from "../common/kept.js";

/**
 * @typedef {{row: number, col: number, button?: number, times: number}} Turn A cell or a button, pressed so often.
 * @typedef {"greedy" | "divide_and_conquer" | "backtracking" | "bfs"} Algorithm
 * @typedef {"solved" | "unsolvable" | "timeout" | "state_cap"} Outcome
 * @typedef {{runs: number, min_us: number, median_us: number, mean_us: number, max_us: number, cpu_us: number}} Timing
 *
 * @typedef {object} Solved
 * @property {"optimal" | "feasible" | "unsolvable" | "unknown"} status
 * @property {number | null} moves
 * @property {number | null} lower_bound
 * @property {Turn[]} [presses]
 * @property {{status: string, changes: number, board: string[]}} [nearest]
 * @property {number} rows
 * @property {number} cols
 * @property {string[]} [certificate]
 * @property {number} states
 *
 * @typedef {object} Result
 * @property {Algorithm} algorithm
 * @property {Outcome} outcome
 * @property {Algorithm | null} fallback
 * @property {number | null} moves
 * @property {Turn[]} presses
 * @property {boolean | null} optimal
 * @property {number} work
 * @property {Timing} time
 *
 * @typedef {{reference: Solved, results: Result[]}} Race
 * @typedef {Race & {board: string[]}} RacedBoard
 * @typedef {{algorithm: Algorithm, outcomes: {timeout: number, state_cap: number}, median_us: number}} Summary
 * @typedef {{side: number, count: number, summary: Summary[], exact_us: number}} Growth
 * @typedef {{moves: number | null, lower_bound: number | null, done?: number}} Progress
 *
 * @typedef {Omit<import("../puzzle/request.js").Request, "board" | "states" | "symbols" | "game"> & EchoFields} Echo
 * @typedef {object} EchoFields Those that an echo has beyond the page's own requests, or in other forms.
 * @property {string[] | string} board A text is a game ID of Flip.
 * @property {"lights_out" | "flipflop"} [game]
 * @property {number | string | (number | string | null)[]} [states]
 * @property {string[] | string} [symbols]
 * @property {number[][]} [edges]
 * @property {unknown} [costs]
 * @property {unknown} [most_presses]
 *
 * @typedef {{code: string, detail?: string, pointer?: string}} Problem
 *
 * @typedef {object} Answers
 * @property {Solved} solve
 * @property {{puzzle: Echo}} check
 * @property {{results: {puzzle?: Echo, error?: Problem}[]}} batch
 * @property {{puzzles: {puzzle: {board: string[]}}[]}} generate
 * @property {Race} compare
 *
 * @typedef {object} Streams Each has its early lines, and its last.
 * @property {[{progress: Progress}, Solved]} solve
 * @property {[RacedBoard, {truncated: boolean, growth?: Growth[]}]} analyze
 */

const KEY_CHECK_MS = 3000;

/** A call that failed: with the service's own code, or with `unreachable`. */
export class Failure extends Error {
  /** @param {Problem} problem */
  constructor({ code, detail, pointer }) {
    super(detail);
    this.code = code;
    /** The field at fault, if one is. */
    this.pointer = pointer;
  }
}

export const key = {
  get: () => String(recall("key") ?? ""),
  set: (/** @type {string} */ value) => keep("key", value),
};

/**
 * Runs a step of a call. Any failure of it becomes `unreachable`.
 * @template T
 * @param {() => T | Promise<T>} step
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
async function heard(step, signal) {
  try {
    return await step();
  } catch {
    throw new Failure({ code: "unreachable" });
  } finally {
    // An answer that comes after its scope has ended must not be acted on.
    signal.throwIfAborted();
  }
}

/**
 * Aborting a call also stops the service's work.
 * @param {string} path
 * @param {object | string} request A text is sent as it is.
 * @param {string} accept
 * @param {AbortSignal} signal
 */
async function send(path, request, accept, signal) {
  const headers = new Headers({ accept });
  if (key.get()) headers.set("authorization", `Bearer ${key.get()}`);
  const body = typeof request === "string" ? request : JSON.stringify(request);
  const options = { method: "POST", headers, body, signal };
  const response = await heard(() => fetch(`v1/${path}`, options), signal);

  const type = response.headers.get("content-type") ?? "";
  if (type.startsWith("application/problem+json")) throw new Failure(await heard(() => response.json(), signal));
  // Anything else is a proxy's page, whatever its status.
  if (!response.ok || !type.startsWith(accept)) throw new Failure({ code: "unreachable" });
  return response;
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object | string} request
 * @param {AbortSignal} signal
 * @param {URLSearchParams} [query] More fields, as text for the service to read.
 * @returns {Promise<Answers[Route]>}
 */
export async function post(route, request, signal, query) {
  const path = query?.toString() ? `${route}?${query}` : route;
  const response = await send(path, request, "application/json", signal);
  return heard(() => response.json(), signal);
}

/**
 * Gives each early line of an answer to `onLine`, and returns the last.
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
  let unfinished = "";
  let last;
  for (;;) {
    const chunk = await heard(() => reader?.read(), signal);
    if (!chunk || chunk.done) break;
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const item of await heard(() => lines.map((line) => JSON.parse(line)), signal)) {
      if ("error" in item) throw new Failure(item.error);
      if ("status" in item || "summary" in item) last = item;
      else onLine(item);
    }
  }
  if (!last) throw new Failure({ code: "unreachable" });
  return last;
}

/**
 * Whether the service turns this key away. If it cannot be asked, that is not known to be so.
 * @param {string} candidate
 */
export async function refuses(candidate) {
  const headers = new Headers(candidate ? { authorization: `Bearer ${candidate}` } : {});
  const response = await fetch("v1/info", { headers, signal: AbortSignal.timeout(KEY_CHECK_MS) }).catch(() => null);
  return response?.status === 401;
}

/**
 * The command that sends `request` to solve. It names the key's variable, never the key.
 * @param {object} request
 */
export function curl(request) {
  const quote = (/** @type {string} */ text) => `'${text.replaceAll("'", "'\\''")}'`;
  const header = key.get() ? ' -H "Authorization: Bearer $FLIPFLOP_API_KEY"' : "";
  return `curl${header} -d ${quote(JSON.stringify(request))} ${quote(new URL("v1/solve", location.href).href)}`;
}
