// A puzzle as the page holds it: its presses, and its forms as a request and as a link.

import { range } from "./dom.js";

/**
 * @typedef {number | "any"} Goal
 * @typedef {{rows: number, cols: number, cells: number[]}} Grid Cells are states, or `HOLE`.
 * @typedef {Grid & {states: number, goal: Goal, pattern: string, wrap: boolean}} Puzzle
 */

export const HOLE = -1;
/** The service takes larger boards, but they are too small to press. */
export const MAX_SIDE = 32;

/** Whether a press reaches a cell that is this many rows and columns away. @type {Record<string, (down: number, across: number) => boolean>} */
const REACHES = {
  plus: (down, across) => down + across <= 1,
  diagonal: (down, across) => down === across && down <= 1,
  square: (down, across) => down <= 1 && across <= 1,
  knight: (down, across) => down + across === 0 || down * across === 2,
  row_column: (down, across) => down === 0 || across === 0,
};
export const PATTERNS = Object.keys(REACHES);

/** @param {Puzzle} puzzle @param {number} pressed @returns {Puzzle} */
export function press(puzzle, pressed) {
  const { rows, cols, states, pattern, wrap } = puzzle;
  /** With wrapping, two lines are apart by more than one distance. @type {(gap: number, side: number) => number[]} */
  const distances = (gap, side) => (wrap ? range(-2, 2) : [0]).map((turns) => Math.abs(gap + turns * side));
  const cells = puzzle.cells.map((state, cell) => {
    const downs = distances(Math.floor(cell / cols) - Math.floor(pressed / cols), rows);
    const acrosses = distances((cell % cols) - (pressed % cols), cols);
    const reached = downs.some((down) => acrosses.some((across) => REACHES[pattern](down, across)));
    return reached && state !== HOLE ? (state + 1) % states : state;
  });
  return { ...puzzle, cells };
}

/** @param {Puzzle} puzzle */
export function isSolved({ cells, goal }) {
  const states = cells.filter((state) => state !== HOLE);
  return states.every((state) => state === (goal === "any" ? states[0] : goal));
}

/** The API's name for a state or a goal. @param {number} states @param {Goal} state */
export function symbol(states, state) {
  if (state === "any") return state;
  if (state === HOLE) return "hole";
  return states === 2 ? ["off", "on"][state] : states === 3 ? "RGB"[state] : state.toString(16);
}

/** A state in words. @param {number} states @param {Goal} state */
export const spoken = (states, state) =>
  state === "any" ? "alike" : (states === 3 && ["red", "green", "blue"][state]) || symbol(states, state);

/** The goals to choose from, the usual one first. @param {number} states @returns {Goal[]} */
export const goals = (states) => [...range(0, states - 1).reverse(), "any"];

/** The goal that a choice among `goals` stands for, or else the usual one. @param {number} states @param {string} chosen */
export const goalFrom = (states, chosen) => goals(states).find((goal) => String(goal) === chosen) ?? states - 1;

/** Reads rows as the API's answers write them: in RGB, or in lower-case hex. @param {string[]} board @returns {Grid} */
export function grid(board) {
  const state = (/** @type {string} */ cell) =>
    cell === "_" ? HOLE : "RGB".includes(cell) ? "RGB".indexOf(cell) : parseInt(cell, 16);
  return { rows: board.length, cols: board[0].length, cells: [...board.join("")].map(state) };
}

/** @param {Puzzle} puzzle */
export function request({ rows, cols, cells, states, goal, pattern, wrap }) {
  const text = cells.map((state) => (state === HOLE ? "_" : states === 2 ? state : symbol(states, state))).join("");
  return {
    board: range(0, rows - 1).map((row) => text.slice(row * cols, (row + 1) * cols)),
    ...(states > 3 ? { states } : { game: states === 2 ? "lights_out" : "flipflop" }),
    goal: symbol(states, goal),
    ...(pattern !== "plus" && { pattern }),
    ...(wrap && { wrap }),
  };
}

/** The request's fields as a query string. @param {Puzzle} puzzle */
export function query(puzzle) {
  const { board, ...rest } = request(puzzle);
  return Object.entries({ board: board.join("/"), ...rest })
    .map((field) => field.join("="))
    .join("&");
}

/**
 * Has the service read a board in any spelling.
 * @param {import("./api.js").Line} line
 * @param {string} text
 * @param {object} fields
 */
async function read(line, text, fields) {
  if (/^\s*\d+x\d+:/i.test(text)) {
    throw new Error("A Flip game ID has buttons of its own, which this page cannot show. Post it to the API.");
  }
  let board = text;
  try {
    if (text.trimStart().startsWith("[")) board = JSON.parse(text);
  } catch {
    // The service says what is wrong with the text.
  }
  const answer = await line.post("check", { ...fields, board, timeout_ms: 1 });
  const found = grid(answer.board);
  if (Math.max(found.rows, found.cols) > MAX_SIDE) {
    throw new Error(
      `The board is ${found.rows}×${found.cols}, and this page shows up to ${MAX_SIDE}×${MAX_SIDE}. Post it to the API.`,
    );
  }
  return { ...found, states: answer.remaining.states };
}

/**
 * A pasted board under the rules of `puzzle`. Symbols of another game, such as RGB, change the states.
 * @param {import("./api.js").Line} line
 * @param {string} text
 * @param {Puzzle} puzzle
 * @returns {Promise<Puzzle>}
 */
export async function fromText(line, text, puzzle) {
  const letters = text.replace(/[^a-z]/gi, "");
  const couldBeHex = puzzle.states > 10 && !/[^a-f]/i.test(letters);
  const isColours = /^[rgb]+$/i.test(letters) && !couldBeHex;
  const states = isColours ? 3 : couldBeHex || /\d/.test(text) ? puzzle.states : null;
  const found = await read(line, text, { states });
  return { ...puzzle, ...found, goal: found.states === puzzle.states ? puzzle.goal : found.states - 1 };
}

/** @param {import("./api.js").Line} line @param {string} link @returns {Promise<Puzzle>} */
export async function fromQuery(line, link) {
  const { board = "", goal, pattern = "plus", wrap = "false", ...game } = Object.fromEntries(new URLSearchParams(link));
  /** @type {<T>(field: string, given: string, choices: T[], name?: (choice: T) => string) => T} */
  const among = (field, given, choices, name = String) => {
    const found = choices.find((choice) => name(choice).toLowerCase() === given.toLowerCase());
    if (found !== undefined) return found;
    throw new Error(`The link's ${field} is “${given}”. It must be one of ${choices.map(name).join(", ")}.`);
  };
  for (const field of Object.keys(game)) among("field", field, ["board", "game", "states", "goal", "pattern", "wrap"]);
  const rules = { pattern: among("pattern", pattern, PATTERNS), wrap: among("wrap", wrap, [true, false]) };
  const { states, ...found } = await read(line, board, { ...game, ...rules });
  const chosen = goal === undefined ? states - 1 : among("goal", goal, goals(states), (state) => symbol(states, state));
  return { ...found, ...rules, states, goal: chosen };
}
