// The Play view: the game in progress, its hints and its solution.

import { Buttons } from "../board/board.js";
import { button, element, on } from "../common/dom.js";
import { counted } from "../common/words.js";
import { model, move, replace, undo, watch } from "../model/model.js";
import { mayPress } from "../puzzle/press.js";
import { grid, HOLE, isSolved, request } from "../puzzle/puzzle.js";
import { post } from "../service/api.js";
import { Errand, errands } from "../service/errand.js";
import * as advice from "./advice.js";
import * as editor from "./editor.js";
import * as words from "./message.js";

/**
 * @typedef {import("../puzzle/puzzle.js").Puzzle} Puzzle
 * @typedef {{text: string, mood?: "won" | "refuted" | "refused", marks?: import("../board/board.js").Marks}} Scene
 */

/** @type {"hint" | "solution" | undefined} */
let help;
let isEditing = false;
/** What shows until the game next changes. @type {Scene | undefined} */
let aside;
let gameId = "";
const mending = new Errand("play-notices");
const board = new Buttons(element("board"), onCell);

/** @param {number} cell */
function onCell(cell) {
  const now = model.position;
  if (!now) return;
  if (isEditing) return replace(editor.paint(now, cell));
  if (now.cells[cell] === HOLE || (isSolved(now) && model.game?.presses.length)) return;
  if (mayPress(now, cell)) return move(cell);
  aside = { ...scene(now), text: words.allowed(now), mood: "refused" };
  render();
}

/** @param {Puzzle} now @returns {Scene} */
function scene(now) {
  const [best, here, moves] = [advice.fromStart(), advice.fromHere(), model.game?.presses.length ?? 0];
  if (best?.status === "unsolvable") {
    return {
      text: words.refutation(now, best),
      mood: "refuted",
      marks: { kind: "weight", values: best.certificate ? grid(best.certificate).cells : [] },
    };
  }
  if (isEditing) return { text: "Click a cell to change it alone, or paste a board." };
  if (isSolved(now)) return { text: words.victory(now, moves, best), mood: moves > 0 ? "won" : undefined };
  if (here?.answer.status === "unsolvable")
    return { text: "From here there is no way to the goal. Undo some moves, or restart.", mood: "refuted" };
  if (!help || !here) return { text: words.rules(now) };
  const values = now.cells.map(() => 0);
  for (const cell of here.left.slice(0, help === "solution" && now.mode === "free" ? undefined : 1)) values[cell]++;
  return {
    text: help === "hint" ? "Press the ringed cell." : words.solution(now, here),
    marks: { kind: "press", values },
  };
}

function render() {
  const { game, position: now } = model;
  for (const id of ["stage", "status", "share"]) element(id).hidden = !now;
  [element("editor").hidden, element("deal").hidden] = [!now || !isEditing, now !== undefined && isEditing];
  if (!game || !now) return;
  const [{ text, mood, marks }, best] = [aside ?? scene(now), advice.fromStart()];
  board.show(now, marks, (cell) => isEditing || mayPress(now, cell));
  element("board").classList.toggle("won", mood === "won");
  element("board").classList.toggle("binary", now.states === 2);
  element("view-play").classList.toggle("editing", isEditing);
  element("task").textContent = words.task(now);
  [element("message").textContent, element("message").className] = [text, mood ?? ""];
  element("moves").textContent = String(game.presses.length);
  const figure =
    best?.status === "feasible" ? `${best.lower_bound}–${best.moves}` : best?.moves === -1 ? "None" : best?.moves;
  element("minimum").textContent = String(figure ?? (advice.solving.state === "running" ? "…" : "Unknown"));
  button("nearest").hidden = best?.status !== "unsolvable" || now.mode !== "free";
  button("undo").disabled = game.presses.length + game.earlier.length === 0;
  button("restart").disabled = game.presses.length === 0;
  button("hint").disabled = isSolved(now) || mood === "refuted";
  button("solve").ariaPressed = String(help === "solution");
  button("edit").ariaPressed = String(isEditing);
  button("edit").textContent = isEditing ? "Done editing" : "Edit or paste a board";
  if (help && !element("board").querySelector(":is(:hover, :focus)[data-press]")) reveal();
}

/** Brings a press into view, unless one is there already. */
function reveal() {
  const [frame, marked] = [
    element("scroller").getBoundingClientRect(),
    [...element("board").querySelectorAll("[data-press]")],
  ];
  const isSeen = (/** @type {DOMRect} */ box) =>
    box.left >= frame.left &&
    box.right <= frame.right &&
    box.top >= Math.max(0, frame.top) &&
    box.bottom <= Math.min(innerHeight, frame.bottom);
  if (!marked.some((cell) => isSeen(cell.getBoundingClientRect())))
    marked[0]?.scrollIntoView({ block: "nearest", inline: "center" });
}

/** @param {boolean} [again] */
function update(again) {
  advice.seek(help !== undefined && model.position !== undefined && !isSolved(model.position), again);
  render();
}

/** Asking for help ends editing, so that a click on a mark is a press. @param {typeof help} kind */
function ask(kind) {
  [help, isEditing, aside] = [kind, false, undefined];
  update(true);
}

function mend() {
  const now = model.position;
  if (!now) return;
  mending.run("Looking for the nearest solvable board…", async (signal) => {
    const { nearest } = await post("solve", { ...request(now), nearest: true }, signal);
    if (!nearest) throw new Error("The service found no such board in the time that it has.");
    const { cells } = grid(nearest.board);
    replace({ ...now, cells });
    const text = `Changing ${counted(nearest.changes, "cell")}, marked ✎, made it solvable${nearest.status === "optimal" ? ", and no fewer would" : ""}. Undo takes that back.`;
    aside = { text, marks: { kind: "changed", values: cells.map((state, cell) => Number(state !== now.cells[cell])) } };
    render();
  });
}

watch(() => {
  // A solution stays on show through a game, and a hint for one move.
  if (help === "hint" || gameId !== model.game?.id) help = undefined;
  [gameId, aside] = [model.game?.id ?? "", undefined];
  if (mending.state !== "idle") mending.drop();
  update();
});
errands.addEventListener("change", () => queueMicrotask(update));
on("undo", "click", undo);
on("restart", "click", () => model.game && replace(model.game.puzzle));
on("hint", "click", () => ask("hint"));
on("solve", "click", () => ask(help === "solution" ? undefined : "solution"));
on("nearest", "click", mend);
on("edit", "click", () => {
  [help, isEditing, aside] = [undefined, !isEditing, undefined];
  update();
});
