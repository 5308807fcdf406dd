// Reads a puzzle from a link or from pasted text.
//
// The service does the reading, so every spelling that the API takes works here too. The page only unwraps the fields,
// and has the service check them. `understood.js` then makes a puzzle of them.

import { parse } from "../model/address.js";
import { Failure, post } from "../service/api.js";
import { readMasks, readPresses } from "./link.js";
import { carriedGoal, hasDials, MAX_STATES } from "./puzzle.js";
import { statesField } from "./request.js";
import { toPuzzle } from "./understood.js";

/**
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 * @typedef {import("../model/model.js").Play} Play
 * @typedef {import("./understood.js").Fields} Fields
 */

/** These fields of a request say what to do with its puzzle, and are no part of it. */
const SOLVE_OPTIONS = ["presses", "grade", "timeout_ms", "compact", "solutions", "nearest", "echo"];
/** Checking a puzzle solves it too, which need not be waited for. */
const CHECK_MS = 50;
/** The refusals that may only mean that a board belongs to another game than the one on show. */
const MISFITS = ["unknown_symbol", "ambiguous_board", "ragged_board", "invalid_field"];

/**
 * @param {Fields} body
 * @param {AbortSignal} signal
 * @param {URLSearchParams} query
 */
async function read(body, signal, query = new URLSearchParams()) {
  const fields = Object.fromEntries(Object.entries(body).filter(([, value]) => value !== null));
  for (const option of SOLVE_OPTIONS) {
    delete fields[option];
    query.delete(option);
  }
  const request = { ...fields, compact: true, timeout_ms: CHECK_MS };
  const answer = await post("check", request, signal, query).catch((error) => {
    // The service tries such a goal as a board too, and its words would seem to blame the puzzle's own.
    const isGoalAtFault = error instanceof Failure && error.pointer?.startsWith("/goal");
    if (!isGoalAtFault) throw error;
    throw new Error(`The goal “${query.get("goal") ?? fields.goal}” is no state of this game.`);
  });

  for (const [field, value] of query) {
    // In a query, symbols that are words have commas between them.
    const isList = field === "symbols" && value.includes(",");
    fields[field] = isList ? value.split(",").map((word) => word.trim()) : value;
  }
  const { states } = answer.remaining;
  const hasDigits = typeof states === "number" && states <= MAX_STATES;
  if (!hasDigits || "costs" in fields || "most_presses" in fields) {
    throw new Error(
      "The page cannot play counters, dials of several sizes or of more than 16 positions, costs or limits. " +
        "The API and the command solve them.",
    );
  }
  return toPuzzle(fields, answer);
}

/**
 * @param {string} link
 * @param {AbortSignal} signal
 * @returns {Promise<Play>}
 */
export async function fromLink(link, signal) {
  const query = new URLSearchParams(link);
  const presses = query.get("presses") ?? "";
  const masks = query.get("masks");
  const body = { board: query.get("board") ?? "", masks: masks ? readMasks(masks) : null };
  query.delete("board");
  query.delete("masks");
  // A link has slashes between its rows, so a line of nine cells is one row. With a layout, the service reads it so.
  if (!query.has("layout")) query.set("layout", "grid");
  const puzzle = await read(body, signal, query);
  return { puzzle, presses: readPresses(presses, puzzle) };
}

/**
 * A link or a request has its own rules. A bare board takes those of the puzzle on show.
 * @param {string} text
 * @param {Puzzle} shown
 * @param {AbortSignal} signal
 * @returns {Promise<Play>}
 */
export async function fromText(text, shown, signal) {
  const hash = /^[^\s#]*(#[a-z-]+\?\S+)$/.exec(text.trim())?.[1];
  if (hash) return fromLink(parse(hash).link, signal);

  const json = parsedJson(text);
  if (isObject(json)) {
    // Generate's answer has each puzzle beside its moves.
    const request = isObject(json.puzzle) ? json.puzzle : json;
    return { puzzle: await read(request, signal), presses: [] };
  }
  if (isObject(parsedJson(text.trim().split("\n")[0]))) {
    throw new Error("That is more than one puzzle. Paste just one line of it.");
  }
  const board = Array.isArray(json) ? json : text;
  return { puzzle: await underRulesOf(shown, board, signal), presses: [] };
}

/**
 * @param {string} text
 * @returns {unknown} Nothing, if it is no JSON.
 */
function parsedJson(text) {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

/**
 * @param {unknown} json
 * @returns {json is Fields}
 */
const isObject = (json) => typeof json === "object" && json !== null && !Array.isArray(json);

/**
 * @param {Puzzle} shown
 * @param {unknown} board
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle>}
 */
async function underRulesOf(shown, board, signal) {
  if (hasDials(shown)) {
    const { cells } = await read({ board, symbols: shown.symbols, masks: shown.masks }, signal);
    return { ...shown, cells };
  }
  const { lengths, cells, states, symbols, layout } = await firstFit(shown, board, signal);
  const goal = carriedGoal(shown, states);
  // Whose turn it was belongs to the game that was played, and not to the new board.
  return { ...shown, lengths, cells, states, symbols, layout, goal, first: "" };
}

/**
 * Reads a board with the states and the layout on show. Only if it cannot have those do its symbols choose others.
 * @param {Puzzle} shown
 * @param {unknown} board
 * @param {AbortSignal} signal
 */
async function firstFit(shown, board, signal) {
  const isColours = /^[rgb]+$/i.test(String(board).replace(/[^a-z]/gi, ""));
  const ownStates = isColours ? { game: "flipflop" } : {};
  let firstRefusal;
  for (const layout of new Set([shown.layout, "grid"])) {
    for (const states of [statesField(shown), ownStates]) {
      try {
        // Only without a layout does the service ask whether a line of nine cells is a square.
        return await read({ board, layout: layout === "grid" ? null : layout, mode: shown.mode, ...states }, signal);
      } catch (error) {
        if (!(error instanceof Failure && MISFITS.includes(error.code))) throw error;
        firstRefusal ??= error;
      }
    }
  }
  throw firstRefusal;
}
