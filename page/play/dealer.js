// The form that chooses a new puzzle. Its menus change nothing until a button is pressed.

import { button, element, fill, on, select } from "../common/dom.js";
import { range } from "../common/numbers.js";
import { square } from "../common/words.js";
import { begin, model, scopes, watch } from "../model/model.js";
import { dialsOf, SHAPES } from "../puzzle/dials.js";
import { goalFrom, goals, hasDials, spoken, USUAL } from "../puzzle/puzzle.js";
import { fromRows, toRequest } from "../puzzle/request.js";
import { blank, side, tiles } from "../puzzle/shape.js";
import { post } from "../service/api.js";
import { Errand } from "../service/errand.js";
import { setActivity } from "./state.js";

/** @typedef {import("../puzzle/puzzle.js").Puzzle} Puzzle */

/**
 * Each game's rules and sides, and the usual side.
 * @type {Record<string, {rules: Partial<import("../puzzle/puzzle.js").Rules>, sides: number[], usual: number}>}
 */
const GAMES = {
  "Lights Out": { rules: {}, sides: range(3, 10), usual: 6 },
  FlipFlop: { rules: { states: 3, goal: 2 }, sides: range(3, 10), usual: 6 },
  "Lit Only": { rules: { mode: "lit", goal: 0 }, sides: range(3, 8), usual: 6 },
  Toggle: { rules: { mode: "alternate", goal: 0 }, sides: range(3, 8), usual: 6 },
  "Mini, wrapped": { rules: { wrap: true, goal: 0 }, sides: [4], usual: 4 },
  "Deluxe ×": { rules: { pattern: "diagonal", goal: 0 }, sides: [6], usual: 6 },
  Hexagons: { rules: { layout: "hex", goal: 0 }, sides: range(3, 6), usual: 4 },
  Cube: { rules: { layout: "cube", goal: 0 }, sides: range(2, 4), usual: 3 },
};
const DIALS = "Linked dials";
/** A lock with more plates takes too long to deal. The editor allows more. */
const DIAL_COUNTS = range(2, 7);

const dealing = new Errand("deal", scopes.position);
/** The form follows each game once, and is then the player's. */
const hasFollowedGame = scopes.game.own(false);

const rulesOf = (/** @type {string} */ name) => ({ ...USUAL, ...GAMES[name].rules });
const offersDials = () => select("deal-game").value === DIALS;

/** @param {string} name */
function chooseGame(name) {
  fill(select("deal-game"), [...Object.keys(GAMES), DIALS], name);
  const isDials = name === DIALS;
  for (const part of element("deal").querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-for") !== (isDials ? "dials" : "board"));
  }
  button("deal-new").classList.toggle("primary", !isDials);
}

/**
 * @param {string} name
 * @param {number} [size]
 * @param {import("../puzzle/puzzle.js").Alike} [goal]
 */
function offerBoards(name, size = 0, goal) {
  const { sides, usual } = GAMES[name];
  const rules = rulesOf(name);
  chooseGame(name);
  const sizeName = rules.layout === "grid" ? square : (/** @type {number} */ each) => `Side ${each}`;
  fill(select("deal-size"), sides, sides.includes(size) ? size : usual, sizeName);
  // The last press of the other modes always puts a light out.
  const offered = rules.mode === "free" ? goals(rules.states) : [0];
  fill(select("deal-goal"), offered, goal ?? Number(rules.goal), (each) => `All ${spoken(rules, each)}`);
}

/** @param {number} [count] */
function offerDials(count = 0) {
  chooseGame(DIALS);
  const usual = SHAPES[select("deal-shape").value].count;
  fill(select("deal-size"), DIAL_COUNTS, DIAL_COUNTS.includes(count) ? count : usual, (each) => `${each} dials`);
}

/**
 * The puzzle that the form asks for, with every cell at its first state.
 * @returns {Puzzle}
 */
function unscrambled() {
  const size = Number(select("deal-size").value);
  if (offersDials()) return dialsOf(SHAPES[select("deal-shape").value], size);
  const rules = rulesOf(select("deal-game").value);
  return { ...rules, goal: goalFrom(select("deal-goal").value), ...blank(rules.layout, size, size) };
}

/**
 * A puzzle as the form asks for it.
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle>}
 */
export async function dealt(signal) {
  const empty = unscrambled();
  // A difficulty is a share of the most presses that a solution could hold.
  const share = offersDials() ? 0 : Number(select("deal-difficulty").value);
  const moves = share > 0 ? Math.ceil(share * tiles(empty) * (empty.states - 1)) : null;
  const { board: shape, ...rules } = toRequest(empty);
  const { puzzles } = await post("generate", { ...rules, shape, moves }, signal);
  return { ...empty, ...fromRows(puzzles[0].puzzle.board, empty.symbols) };
}

/**
 * Offers more puzzles like this one, as far as the form can.
 * @param {Puzzle} puzzle
 */
function offerLike(puzzle) {
  if (hasDials(puzzle)) return offerDials(puzzle.cells.length);
  const kinds = /** @type {const} */ (["states", "pattern", "wrap", "layout", "mode"]);
  const name = Object.keys(GAMES).find((each) => kinds.every((kind) => rulesOf(each)[kind] === puzzle[kind]));
  if (name) offerBoards(name, side(puzzle), Array.isArray(puzzle.goal) ? undefined : puzzle.goal);
}

fill(select("deal-shape"), Object.keys(SHAPES), "");
offerBoards("Lights Out");
watch(() => {
  if (!model.game || hasFollowedGame.value) return;
  hasFollowedGame.value = true;
  offerLike(model.game.puzzle);
});
on("deal-game", "change", () => (offersDials() ? offerDials() : offerBoards(select("deal-game").value)));
on("deal-shape", "change", () => offerDials());
// An error about the last choice says nothing of the next.
on("deal", "change", dealing.drop);
on("deal", "submit", () => {
  dealing.run("Dealing a board…", async (signal) => begin({ puzzle: await dealt(signal), presses: [] }, "pushState"));
});
on("deal-own", "click", () => {
  begin({ puzzle: unscrambled(), presses: [] }, "pushState");
  setActivity("editing");
  scrollTo(0, 0);
  select("dials-count").focus({ preventScroll: true });
});
