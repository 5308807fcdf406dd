// A puzzle as the query of a link. It has the request's fields, and `presses` for the moves so far:
//
//     board=110/101/011&game=lights_out&goal=off&presses=0.8
//     board=132&symbols=1,2,3&goal=3&reversible=true&masks=1,1,0/0,1,-1/0,0,1&presses=2.-0
//     board=10/01&game=lights_out&goal=1%3F/00/&pattern=0,0/0,1&locked=1,1
//
// People keep links, so each must open the same puzzle in every later release. A list of lists has slashes between its
// parts. The service reads all the other fields but `presses`.

import { afterPress, controlOf, isBackwards, mayPress, opposite } from "./press.js";
import { toRequest } from "./request.js";

/**
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 * @typedef {import("./press.js").Press} Press
 */

/**
 * @param {Puzzle} puzzle
 * @param {Press[]} presses
 */
export function toLink(puzzle, presses = []) {
  const request = toRequest(puzzle);
  const query = new URLSearchParams();
  for (const [field, value] of Object.entries(request)) {
    query.set(field, Array.isArray(value) && Array.isArray(value[0]) ? value.join("/") : String(value));
  }
  query.set("board", request.board.join("/"));
  // Without a slash, a goal of one row might be taken for a state.
  if (Array.isArray(request.goal)) query.set("goal", `${request.goal.join("/")}/`);
  if (request.locked) query.set("locked", request.locked.map(({ row, col }) => `${row},${col}`).join("/"));
  if (presses.length > 0) query.set("presses", presses.map(writtenPress).join("."));
  // These two need no escape, and a link reads better with them.
  return query.toString().replaceAll("%2F", "/").replaceAll("%2C", ",");
}

/** @param {Press} press */
const writtenPress = (press) => `${isBackwards(press) ? "-" : ""}${controlOf(press)}`;

/**
 * A link as a request, and the `presses` that go with it. The fields of the `query` are for the service to read.
 * @param {string} link
 */
export function readLink(link) {
  const query = new URLSearchParams(link);
  const take = (/** @type {string} */ field) => {
    const text = query.get(field) ?? "";
    query.delete(field);
    return text;
  };
  const lists = (/** @type {string} */ field) => {
    const text = take(field);
    return text ? readLists(field, text) : null;
  };
  const hasOffsets = /\d/.test(query.get("pattern") ?? "");
  const body = {
    board: take("board"),
    goal: query.has("goal") ? take("goal") : null,
    pattern: hasOffsets ? lists("pattern") : null,
    locked: lists("locked")?.map(([row, col]) => ({ row, col })),
    buttons: lists("buttons"),
    masks: lists("masks"),
  };
  // A link has slashes between its rows, so a line of nine cells is one row. With a layout, the service reads it so.
  if (!query.has("layout")) query.set("layout", "grid");
  return { body, presses: take("presses"), query };
}

/**
 * @param {string} field
 * @param {string} text
 */
function readLists(field, text) {
  const lists = text.split("/").map((list) => list.split(","));
  const fault = lists.flat().find((number) => !/^-?\d+$/.test(number));
  if (fault !== undefined) throw new Error(`The link has “${fault}” in place of a number, in “${field}”.`);
  return lists.map((list) => list.map(Number));
}

/**
 * @param {string} text
 * @param {Puzzle} puzzle
 * @returns {Press[]}
 */
export function readPresses(text, puzzle) {
  const presses = [];
  let position = puzzle;
  for (const written of text ? text.split(".") : []) {
    const number = Math.abs(Number(written));
    const press = written.startsWith("-") ? opposite(number) : number;
    if (!/^-?\d+$/.test(written) || !mayPress(position, press)) {
      throw new Error(`Move ${presses.length + 1} of the link, “${written}”, cannot be played.`);
    }
    presses.push(press);
    position = afterPress(position, press);
  }
  return presses;
}
