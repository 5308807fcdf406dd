// The form that chooses a new board. Its menus change nothing until the button is pressed.

import { fill, on, range, select } from "../common/dom.js";
import { square } from "../common/words.js";
import { begin, model, watch } from "../model/model.js";
import { blank, goalFrom, goals, grid, request, side, spoken, tiles, USUAL } from "../puzzle/puzzle.js";
import { post } from "../service/api.js";
import { Errand } from "../service/errand.js";

/** Each game's rules and sides, and the usual side. @type {Record<string, {rules: Partial<import("../puzzle/puzzle.js").Rules>, sides: number[], usual: number}>} */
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

const dealing = new Errand("deal");
let shownFor = "";

const rulesOf = (/** @type {string} */ name) => ({ ...USUAL, ...GAMES[name].rules });

/** @param {string} name @param {number} size @param {import("../puzzle/puzzle.js").Goal} [goal] */
function offer(name, size, goal) {
  const [{ sides, usual }, rules] = [GAMES[name], rulesOf(name)];
  fill("deal-game", Object.keys(GAMES), name);
  fill(
    "deal-size",
    sides,
    sides.includes(size) ? size : usual,
    rules.layout === "grid" ? square : (side) => `Side ${side}`,
  );
  // The last press of these modes always puts a light out.
  fill(
    "deal-goal",
    rules.mode === "free" ? goals(rules.states) : [0],
    goal ?? rules.goal,
    (each) => `All ${spoken(rules.states, each)}`,
  );
}

/** A board as the form asks for it. @param {AbortSignal} signal @returns {Promise<import("../puzzle/puzzle.js").Puzzle>} */
export async function dealt(signal) {
  const [usual, size, share] = [
    rulesOf(select("deal-game").value),
    Number(select("deal-size").value),
    Number(select("deal-difficulty").value),
  ];
  const empty = {
    ...usual,
    goal: goalFrom(usual.states, select("deal-goal").value),
    ...blank(usual.layout, size, size),
  };
  // A difficulty is a share of the most presses that a solution could hold.
  const moves = share ? Math.ceil(share * tiles(empty) * (empty.states - 1)) : null;
  const { board: shape, ...rules } = request(empty);
  const { puzzles } = await post("generate", { ...rules, shape, moves }, signal);
  return { ...empty, ...grid(puzzles[0].puzzle.board) };
}

offer("Lights Out", 6);
// The form offers more boards like each new one, as far as it can.
watch(() => {
  if (!model.game || model.game.id === shownFor) return;
  const { id, puzzle } = model.game;
  const kinds = /** @type {const} */ (["states", "pattern", "wrap", "layout", "mode"]);
  const name = Object.keys(GAMES).find((name) => kinds.every((kind) => rulesOf(name)[kind] === puzzle[kind]));
  if (name) offer(name, side(puzzle), puzzle.goal);
  shownFor = id;
});
on("deal-game", "change", () => offer(select("deal-game").value, 0));
on("deal", "submit", () =>
  dealing.run("Dealing a board…", async (signal) => begin({ puzzle: await dealt(signal), presses: [] }, true)),
);
