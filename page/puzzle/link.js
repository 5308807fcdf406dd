// A puzzle as the query of a link. It has the request's fields, and `presses` for the moves so far:
//
//     board=110/101/011&game=lights_out&goal=off&presses=0.8
//     board=132&symbols=1,2,3&goal=3&reversible=true&masks=1,1,0/0,1,-1/0,0,1&presses=2.-0
//
// People keep links, so each must open the same puzzle in every later release. The service reads all the fields but
// `masks` and `presses`, whose forms are here.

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
  const { board, masks, ...rest } = toRequest(puzzle);
  const query = new URLSearchParams({ board: board.join("/") });
  for (const [field, value] of Object.entries(rest)) query.set(field, String(value));
  if (masks) query.set("masks", masks.join("/"));
  if (presses.length > 0) query.set("presses", presses.map(writtenPress).join("."));
  // These two need no escape, and a link reads better with them.
  return query.toString().replaceAll("%2F", "/").replaceAll("%2C", ",");
}

/** @param {Press} press */
const writtenPress = (press) => `${isBackwards(press) ? "-" : ""}${controlOf(press)}`;

/**
 * @param {string} text
 * @returns {number[][]}
 */
export function readMasks(text) {
  const masks = text.split("/").map((mask) => mask.split(","));
  const fault = masks.flat().find((step) => !/^-?\d+$/.test(step));
  if (fault !== undefined) throw new Error(`The link's masks have “${fault}” in place of a number.`);
  return masks.map((mask) => mask.map(Number));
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
