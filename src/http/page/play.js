// The Play view: the game in progress, its hints and its solution.

import { Line } from "./api.js";
import { Buttons } from "./board.js";
import * as dealer from "./dealer.js";
import { attempt, button, element, on } from "./dom.js";
import * as editor from "./editor.js";
import { grid, HOLE, isSolved, press, request, spoken } from "./puzzle.js";
import { counted } from "./words.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */

/** The start, and the puzzle after each move. @type {Puzzle[]} */
let played = [];
/** The answer from the start. @type {import("./api.js").Solved | undefined} */
let best;
/** The help on show, and once it has come, its marks. @type {{kind: "hint" | "solution", marks?: number[], proven?: boolean} | undefined} */
let help;
let editing = false;

const [solving, helping] = [new Line(), new Line()];
const board = new Buttons(element("board"), (cell) => attempt(() => onCell(cell)));

/** Tells of each new start. */
export const events = new EventTarget();
/** @returns {Puzzle | undefined} */
export const start = () => played[0];
export const current = () => played.at(-1);

/** @param {Puzzle} puzzle */
export async function begin(puzzle) {
  best = undefined;
  events.dispatchEvent(new CustomEvent("begin", { detail: puzzle }));
  editor.show(puzzle);
  dealer.show(puzzle);
  const solve = async () => {
    best = await solving.post("solve", { ...request(puzzle), compact: true });
    render();
  };
  await Promise.all([advance([puzzle]), solve()]);
}

/** Deals a board as the form asks, and begins on it. */
export async function deal() {
  const puzzle = await dealer.deal();
  help = undefined;
  await begin(puzzle);
}

/** @param {number} cell */
function onCell(cell) {
  const now = played[played.length - 1];
  if (editing) return begin(editor.paint(now, cell));
  return now.cells[cell] === HOLE || isSolved(now) ? undefined : advance([...played, press(now, cell)]);
}

/** A solution stays on show as the board changes, and a hint does not. @param {Puzzle[]} puzzles */
function advance(puzzles) {
  played = puzzles;
  return ask(help?.kind === "solution" ? "solution" : undefined);
}

/** @param {"hint" | "solution" | undefined} kind */
async function ask(kind) {
  const now = current();
  helping.abort();
  help = kind && { kind };
  render();
  if (!kind || !now) return;
  const { remaining, hint } = await helping.post("check", { ...request(now), compact: true });
  const hinted = now.cells.map((_, cell) => Number(hint !== null && cell === hint.row * now.cols + hint.col));
  const marks = kind === "hint" || !remaining.grid ? hinted : grid(remaining.grid).cells;
  help = { kind, marks, proven: remaining.status === "optimal" };
  render();
}

/** @param {Puzzle} now @returns {[text: string, mood?: "won" | "refuted"]} */
function message(now) {
  const moves = played.length - 1;
  if (best?.status === "unsolvable") {
    if (!best.certificate) return ["No solution exists, whichever state is the goal.", "refuted"];
    const proof =
      now.states === 2
        ? "Every press flips an even number of the marked cells, but an odd number of them must change."
        : `Weight each marked cell by its number: no press changes their sum mod ${now.states}, and the goal's sum differs.`;
    return [`No solution exists. ${proof}`, "refuted"];
  }
  if (isSolved(now) && moves > 0) {
    const over = best?.status === "optimal" ? moves - (best.moves ?? 0) : undefined;
    const rating =
      over === undefined ? "" : over === 0 ? " That is the proven minimum." : ` It can be done in ${moves - over}.`;
    return [`You won in ${counted(moves, "move")}!${rating}`, "won"];
  }
  const left = help?.marks?.reduce((sum, times) => sum + times, 0);
  if (left && help?.kind === "hint") return ["Press the marked cell."];
  if (left)
    return [
      `Press each marked cell as often as it says: ${counted(left, "press")}, ${help?.proven ? "the proven minimum" : "the fewest found in time"}.`,
    ];
  if (editing) return ["Click a cell to change it alone, or paste a board."];
  if (isSolved(now)) return ["This board is at its goal already."];
  const touched =
    now.pattern === "plus" ? "its four neighbours" : `those in its ${now.pattern.replace("_", " and ")} pattern`;
  const change = now.states === 2 ? "flips" : "advances";
  return [
    `A press ${change} a cell and ${touched}${now.wrap ? ", across the edges too" : ""}${now.states === 3 ? ": red, green, blue, then red again" : ""}.`,
  ];
}

function render() {
  const now = current();
  if (!now) return;
  const [text, mood] = message(now);
  const weights = best?.certificate && grid(best.certificate).cells;
  board.show(now, weights ?? help?.marks ?? [], weights ? "weight" : "presses");
  element("board").classList.toggle("won", mood === "won");
  element("board").classList.toggle("refuted", weights !== undefined);
  element("task").textContent =
    `${now.goal === "any" ? "Make" : "Turn"} every ${now.states === 2 ? "light" : "cell"} ${spoken(now.states, now.goal)}`;
  element("message").textContent = text;
  element("message").className = mood ?? "";
  element("moves").textContent = String(played.length - 1);
  const figures = {
    optimal: best?.moves,
    feasible: `${best?.lower_bound}–${best?.moves}`,
    unsolvable: "None",
    unknown: "?",
  };
  element("minimum").textContent = best ? String(figures[best.status]) : "…";
  button("undo").disabled = button("restart").disabled = played.length === 1;
  button("hint").disabled = isSolved(now) || mood === "refuted";
  button("solve").ariaPressed = String(help?.kind === "solution");
  button("edit").ariaPressed = String(editing);
  button("edit").textContent = editing ? "Done editing" : "Edit or paste a board";
  [element("editor").hidden, element("deal").hidden] = [!editing, editing];
}

/** Begins on a change to the board as it stands. @param {(puzzle: Puzzle) => Puzzle | Promise<Puzzle>} change */
const edit = (change) => async () => {
  const now = current();
  if (now) await begin(await change(now));
};

on("deal", ["submit", "change"], deal);
on("undo", ["click"], () => advance(played.slice(0, -1)));
on("restart", ["click"], () => advance(played.slice(0, 1)));
on("hint", ["click"], () => ask("hint"));
on("solve", ["click"], () => ask(help?.kind === "solution" ? undefined : "solution"));
on("edit", ["click"], () => {
  editing = !editing;
  render();
});
on("rules", ["change"], edit(editor.withRules));
on("paste", ["submit"], edit(editor.withText));
on("edit-clear", ["click"], edit(editor.cleared));
