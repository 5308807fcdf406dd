// The words beside the puzzle.

import { counted } from "../common/words.js";
import { controlName, kindOf } from "../puzzle/dials.js";
import { controlOf, isBackwards, jammedDial, wanted } from "../puzzle/press.js";
import { hasDials, LAYOUTS, MODES, spoken } from "../puzzle/puzzle.js";
import { onlyFlips } from "./dials/steps.js";

/**
 * @typedef {import("../puzzle/puzzle.js").Puzzle} Puzzle
 * @typedef {import("../puzzle/puzzle.js").Dials} Dials
 * @typedef {import("../puzzle/press.js").Press} Press
 * @typedef {import("../service/api.js").Solved} Solved
 */

/** @param {Puzzle} puzzle */
export function task(puzzle) {
  if (Array.isArray(puzzle.goal)) {
    return hasDials(puzzle) ? `Bring each ${kindOf(puzzle)} to its goal` : "Make the board match the goal";
  }
  const goal = spoken(puzzle, puzzle.goal);
  if (hasDials(puzzle)) {
    const kind = kindOf(puzzle);
    if (puzzle.goal === "any") return `Make every ${kind} alike`;
    return kind === "lever" ? `Set every lever ${goal}` : `Bring every ${kind} to ${goal}`;
  }
  return `${puzzle.goal === "any" ? "Make" : "Turn"} every ${puzzle.states === 2 ? "light" : "cell"} ${goal}`;
}

/**
 * Names each rule that is not the usual one, since an answer holds only under those.
 * @param {Puzzle} puzzle
 */
export function unusualRules(puzzle) {
  if (hasDials(puzzle)) return onlyFlips(puzzle) ? "" : forwards(puzzle);
  const { pattern, layout, mode, locked = [] } = puzzle;
  const all = [];
  if (puzzle.buttons) all.push("each cell has a pattern of its own");
  if (pattern !== "plus") all.push(patternInWords(pattern));
  if (puzzle.wrap) all.push("the edges wrap");
  if (layout !== "grid") all.push(LAYOUTS[layout].toLowerCase());
  if (mode !== "free") all.push(MODES[mode].toLowerCase());
  if (locked.length > 0) all.push(counted(locked.length, "locked cell"));
  return all.length > 0 ? `Rules: ${all.join("; ")}.` : "";
}

/** @param {Puzzle["pattern"]} pattern */
const patternInWords = (pattern) =>
  Array.isArray(pattern) ? "your own pattern" : `the ${pattern.replace("_", " and ")} pattern`;

/** @param {Dials} dials */
export function forwards(dials) {
  const way = kindOf(dials) === "dial" ? "clockwise" : "upwards";
  return `Forwards is ${way} here, from ${spoken(dials, 0)} to ${spoken(dials, 1)}.`;
}

/** @param {Puzzle} now */
export function editing(now) {
  if (!hasDials(now)) return "Click a cell to change it alone, or paste a board.";
  return `Set where each ${kindOf(now)} stands, and what each control moves.`;
}

/** @param {Puzzle} now */
export const rules = (now) => (hasDials(now) ? rulesOfDials(now) : `${rulesOfBoard(now)} ${allowed(now)}`);

/** @param {Dials} dials */
function rulesOfDials(dials) {
  const kind = kindOf(dials);
  const moved = `Each control moves the ${kind}s that are listed under it.`;
  if (dials.mode === "bounded") return `${moved} No ${kind} can pass an end stop.`;
  if (dials.sizes) return `${moved} Each goes round after its last position.`;
  return kind === "lever" ? moved : `${moved} After ${spoken(dials, dials.states - 1)} comes ${spoken(dials, 0)}.`;
}

/** @param {Puzzle} now */
function rulesOfBoard(now) {
  let reached = `the cells of ${patternInWords(now.pattern)}`;
  if (now.pattern === "plus") reached = now.buttons ? "a cell and some others" : "a cell and its neighbours";
  if (now.pattern === "neighbours") reached = "a cell's neighbours";
  if (now.wrap) reached += ", across the edges too";
  if (now.states === 3 && !now.symbols) reached += ": red, green, blue, then red";
  const seams = now.layout === "cube" ? " Edges with the same letter join." : "";
  return `A press ${now.states === 2 ? "flips" : "advances"} ${reached}.${seams}`;
}

/**
 * Which cells the mode allows now.
 * @param {Puzzle} now
 */
function allowed(now) {
  if (now.mode === "free") return "";
  const kind = wanted(now) === "lit" ? "a lit" : "an unlit";
  if (now.mode !== "alternate") return `Only ${kind} cell can be pressed.`;
  return now.first ? `Lit and unlit take turns: now press ${kind} cell.` : "Press lit and unlit cells in turn.";
}

/**
 * Why a press cannot be made.
 * @param {Puzzle} now
 * @param {Press} press
 */
export function refusal(now, press) {
  if (now.locked?.includes(press)) return "That cell is locked. It changes only when others are pressed.";
  if (!hasDials(now)) return allowed(now);
  return `That would push ${kindOf(now)} ${jammedDial(now, press) + 1} past its end stop.`;
}

/**
 * Why a puzzle has no solution.
 * @param {Puzzle} puzzle
 * @param {Solved} answer
 */
export function refutation(puzzle, { certificate }) {
  if (hasDials(puzzle)) {
    const isStopped = puzzle.mode === "bounded" && !certificate && puzzle.goal !== "any";
    const reason = isStopped
      ? "the end stops block every way to the goal"
      : "no moves of these controls reach the goal";
    return `No solution exists: ${reason}. Check each control against your game.`;
  }
  if (certificate && puzzle.states === 2) {
    return "No solution exists. Every press flips an even number of the striped cells, but an odd number of them must change.";
  }
  if (certificate) {
    return `No solution exists. Weight each striped cell by its small number: no press changes their sum mod ${puzzle.states}, and the goal's sum differs.`;
  }
  if (puzzle.goal === "any") return "No solution exists, whichever state is the goal.";
  // Without a certificate, only the order of the presses is at fault.
  return `No solution exists. Some presses would reach the goal, but in no order that the rules allow. ${allowed(puzzle)}`;
}

/** @param {number} moves */
export function deadEnd(moves) {
  if (moves === 1) return "After that first move there is no way to the goal. Undo it, and try another.";
  return "From here there is no way to the goal. Undo some moves, or restart.";
}

/**
 * @param {number} moves
 * @param {Solved} [best]
 */
export function victory(moves, best) {
  if (moves === 0) return "This puzzle is at its goal already.";
  const won = `You won in ${counted(moves, "move")}!`;
  if (best?.status !== "optimal") return won;
  return moves === best.moves ? `${won} That is the proven minimum.` : `${won} It can be done in ${best.moves}.`;
}

/**
 * A control, and the way to work it if there are two.
 * @param {Dials} dials
 * @param {Press} press
 */
export function control(dials, press) {
  const name = controlName(controlOf(press));
  if (!dials.reversible) return name;
  return `${name} ${isBackwards(press) ? "backwards" : "forwards"}`;
}

/**
 * @param {Puzzle} now
 * @param {Press} press
 */
export const hint = (now, press) => (hasDials(now) ? `Press ${control(now, press)}.` : "Press the ringed cell.");

/**
 * @param {Puzzle} now
 * @param {import("./advice.js").Advice} advice
 */
export function solution(now, { answer, left }) {
  const quality = answer.status === "optimal" ? "the proven minimum" : "the fewest found in time";
  return `${howToFollow(now)}: ${counted(left.length, "press")}, ${quality}.`;
}

/** @param {Puzzle} now */
function howToFollow(now) {
  const isFree = now.mode === "free";
  if (hasDials(now)) return `Tick off each turn, ${isFree ? "in any order" : "in this order"}`;
  if (!isFree) return "Press the ringed cell, and the next will show";
  return `Press each ringed cell ${now.states === 2 ? "once" : "as often as it says"}`;
}

/**
 * What an edit has changed that the player did not set: of the `fields`, those that differ.
 * @param {Puzzle} old
 * @param {Puzzle} now
 * @param {("states" | "layout" | "mode" | "cells" | "names" | "goal")[]} fields
 */
export function changes(old, now, fields) {
  const all = [];
  if (fields.includes("states") && now.states !== old.states) all.push(`It has ${now.states} states.`);
  if (fields.includes("layout") && now.layout !== old.layout) all.push(`Its layout is “${LAYOUTS[now.layout]}”.`);
  if (fields.includes("mode") && now.mode === "free" && old.mode !== "free" && !hasDials(now)) {
    all.push("Any cell may now be pressed.");
  }
  if (fields.includes("cells") && old.locked?.length && !now.locked?.length) all.push("No cell is locked now.");
  if (fields.includes("cells") && old.buttons && !now.buttons) all.push("The cells' own patterns are gone.");
  if (fields.includes("names") && spoken(now, 0) !== spoken(old, 0)) {
    all.push(`The first position is now called “${spoken(now, 0)}”.`);
  }
  const goal = goalInWords(now);
  if (fields.includes("goal") && goal !== goalInWords(old)) all.push(`The goal is now ${goal}.`);
  return all.join(" ");
}

/** @param {Puzzle} puzzle */
const goalInWords = (puzzle) =>
  Array.isArray(puzzle.goal) ? "set one by one" : `“all ${spoken(puzzle, puzzle.goal)}”`;
