// The form that chooses a new board.

import { Line } from "./api.js";
import { fill, range, select } from "./dom.js";
import { goalFrom, goals, grid, spoken, symbol } from "./puzzle.js";
import { square } from "./words.js";

const SIZES = range(3, 10);
const line = new Line();

/** @param {number} states @param {import("./puzzle.js").Goal} goal */
const offerGoals = (states, goal) => fill("deal-goal", goals(states), goal, (each) => `All ${spoken(states, each)}`);

/** Sets the form to deal more boards like this one, as far as it can. @param {import("./puzzle.js").Puzzle} puzzle */
export function show({ rows, cols, states, goal }) {
  if (states > 3) return;
  select("deal-states").value = String(states);
  if (rows === cols && SIZES.includes(rows)) select("deal-size").value = String(rows);
  offerGoals(states, goal);
}

/** @returns {Promise<import("./puzzle.js").Puzzle>} */
export async function deal() {
  const [states, side, share] = ["states", "size", "difficulty"].map((name) => Number(select(`deal-${name}`).value));
  const goal = goalFrom(states, select("deal-goal").value);
  // A difficulty is a share of the most presses that a solution could hold.
  const moves = share ? Math.ceil(share * side * side * (states - 1)) : null;
  const game = states === 2 ? "lights_out" : "flipflop";
  const { puzzles } = await line.post("generate", { game, rows: side, cols: side, goal: symbol(states, goal), moves });
  return { ...grid(puzzles[0].puzzle.board), states, goal, pattern: "plus", wrap: false };
}

fill("deal-size", SIZES, 6, square);
offerGoals(2, 1);
select("deal-states").addEventListener("change", () => {
  const states = Number(select("deal-states").value);
  offerGoals(states, states - 1);
});
