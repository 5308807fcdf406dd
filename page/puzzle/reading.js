// Has the service read a link or a pasted text, so that every spelling that the API takes works here too.
//
// The service echoes the puzzle in one plain form, of which `understood.js` makes the page's own.

import { parse } from "../model/address.js";
import { Failure, post } from "../service/api.js";
import { readLink, readPresses } from "./link.js";
import { among, HOLE, hasDials, meantBy } from "./puzzle.js";
import { statesField } from "./request.js";
import { withPossibleMode } from "./shape.js";
import { toPuzzle } from "./understood.js";

/**
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 * @typedef {import("../model/model.js").Play} Play
 * @typedef {import("../service/api.js").Echo} Echo
 */

/** Reading a puzzle solves it too, which need not be waited for. */
const SOLVING_MS = 50;
/** The refusals that may only mean that a board belongs to another game than the one on show. */
const MISFITS = ["unknown_symbol", "ambiguous_board", "ragged_board", "invalid_field"];

const LINK = /^[^\s#]*(#[a-z-]+\?\S+)$/;
/** The opening of a JSON object with a field, which no board has. */
const REQUEST = /\{\s*"[^"]*"\s*:/;
/** The body of a curl command, in single or in double quotes. */
const CURL_BODY = /\bcurl\s.*?(?:-d|--data[a-z-]*|--json)\s*(?:'((?:[^']|'\\'')*)'|"((?:[^"\\]|\\.)*)")/s;
const CURL_QUERY = /\/v1\/[a-z]+\?([^\s'"]+)/;

/** @param {URLSearchParams} query */
function withEcho(query) {
  query.set("echo", "true");
  query.set("timeout_ms", String(SOLVING_MS));
  return query;
}

/**
 * @param {string} text A board or a request.
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 * @returns {Promise<Echo>}
 */
async function echoOf(text, query, signal) {
  if (!REQUEST.test(text)) return (await post("check", text, signal, withEcho(query))).puzzle;

  // Batch takes a request in any of its forms, and whatever its own options are.
  const { results } = await post("batch", text, signal, withEcho(query));
  if (results.length > 1) throw new Error("That is more than one puzzle. Paste just one line of it.");
  const { error, puzzle } = results[0] ?? {};
  if (!puzzle) throw new Failure(error ?? { code: "overloaded", detail: "" });
  return puzzle;
}

/**
 * @param {string} link
 * @param {AbortSignal} signal
 * @returns {Promise<Play>}
 */
export async function fromLink(link, signal) {
  const { body, query, presses } = readLink(link);
  const answer = await post("check", body, signal, withEcho(query)).catch((error) => {
    // The service tries such a goal as a board too, and its words would seem to blame the puzzle's own.
    if (!(error instanceof Failure && error.pointer?.startsWith("/goal"))) throw error;
    throw new Error(`The goal “${body.goal}” is no state of this game, and no picture of its board.`);
  });
  const puzzle = toPuzzle(answer.puzzle, body.masks !== null);
  return { puzzle, presses: readPresses(presses, puzzle) };
}

/**
 * A link, a request, a curl command or a game ID has its own rules. A bare board takes those of the puzzle on show.
 * @param {string} text
 * @param {Puzzle} shown
 * @param {AbortSignal} signal
 * @returns {Promise<Play>}
 */
export async function fromText(text, shown, signal) {
  const hash = LINK.exec(text.trim())?.[1];
  if (hash) return fromLink(parse(hash).link, signal);

  const request = requestIn(text);
  if (request) return { puzzle: toPuzzle(await echoOf(request.body, request.query, signal)), presses: [] };

  const echo = await firstFit(shown, text, signal);
  const isGameId = typeof echo.board === "string";
  // The symbols that were tried on it are no part of a game ID.
  const puzzle = isGameId ? toPuzzle(await echoOf(text, new URLSearchParams(), signal)) : underRulesOf(shown, echo);
  return { puzzle, presses: [] };
}

/**
 * What a text would send to the service, if it is a curl command or a request.
 * @param {string} text
 */
function requestIn(text) {
  const curl = CURL_BODY.exec(text);
  if (!curl) return REQUEST.test(text) ? { body: text, query: new URLSearchParams() } : undefined;

  const query = new URLSearchParams(CURL_QUERY.exec(text)?.[1]);
  // The shell's escapes are undone, and each kind of quotes has its own.
  const [, inSingleQuotes, inDoubleQuotes] = curl;
  if (inSingleQuotes !== undefined) return { body: inSingleQuotes.replaceAll("'\\''", "'"), query };
  return { body: inDoubleQuotes.replace(/\\(["\\$`])/g, "$1"), query };
}

/**
 * Reads a board with the states and the layout on show. Only if it cannot have those do its symbols choose others.
 * @param {Puzzle} shown
 * @param {string} board
 * @param {AbortSignal} signal
 */
async function firstFit(shown, board, signal) {
  let firstRefusal;
  for (const fields of fieldsToTry(shown, board)) {
    const query = new URLSearchParams(Object.entries(fields).map(([name, value]) => [name, String(value)]));
    try {
      const echo = await echoOf(board, query, signal);
      const fitsDials = echo.masks || echo.buttons || typeof echo.board === "string";
      if (fitsDials || !hasDials(shown)) return echo;
    } catch (error) {
      if (!(error instanceof Failure && MISFITS.includes(error.code))) throw error;
      firstRefusal ??= error;
    }
  }
  throw firstRefusal;
}

/**
 * The last of them names no states, which is what a game ID needs.
 * @param {Puzzle} shown
 * @param {string} board
 * @returns {object[]}
 */
function fieldsToTry(shown, board) {
  if (hasDials(shown)) {
    const sizes = shown.sizes && { states: shown.sizes };
    return [{ ...statesField(shown), ...sizes, masks: JSON.stringify(shown.masks) }, {}];
  }
  const isColours = /^[rgb]+$/i.test(board.replace(/[^a-z]/gi, ""));
  const allStates = [statesField(shown), isColours ? { game: "flipflop" } : {}];
  // Only without a layout does the service ask whether a line of nine cells is a square.
  const layouts = shown.layout === "grid" ? [{}] : [{ layout: shown.layout }, {}];
  return layouts.flatMap((layout) => allStates.map((states) => ({ ...layout, ...states })));
}

/**
 * What is set cell by cell stays only if the new board has the same cells and states.
 * @param {Puzzle} shown
 * @param {Echo} echo
 * @returns {Puzzle}
 */
function underRulesOf(shown, echo) {
  const read = toPuzzle(echo, hasDials(shown));
  const { lengths, cells, states, symbols, layout } = read;
  if (hasDials(shown)) return { ...shown, cells };

  // Whose turn it was belongs to the game that was played, and not to the new board.
  const pasted = withPossibleMode({ ...shown, lengths, cells, states, symbols, layout, first: "" });
  if (outlineOf(pasted) === outlineOf(shown)) return pasted;
  const goal = Array.isArray(shown.goal) ? read.goal : among(meantBy(shown, shown.goal), states);
  return { ...pasted, goal, locked: undefined, buttons: undefined };
}

/** @param {Puzzle} puzzle */
const outlineOf = ({ layout, lengths, states, cells }) =>
  JSON.stringify([layout, lengths, states, cells.map((state) => state === HOLE)]);
