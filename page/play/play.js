// The Play view: the game in progress, its hints and its solution.

import "./dealer.js";
import "./dials/editor.js";
import "./share.js";
import { picture } from "../board/board.js";
import { Buttons } from "../board/buttons.js";
import { button, element, on } from "../common/dom.js";
import { go, model, move, replace, undo, watch } from "../model/model.js";
import { mayPress } from "../puzzle/press.js";
import { HOLE, hasDials, isSolved } from "../puzzle/puzzle.js";
import { errands } from "../service/errand.js";
import * as advice from "./advice.js";
import { showDials } from "./dials/stage.js";
import { showTurns } from "./dials/turns.js";
import { paint } from "./editor.js";
import * as words from "./message.js";
import { afterDraft } from "./paste.js";
import { showRepair } from "./repair.js";
import { scene } from "./scene.js";
import { activity, hasDraft, isEditing, remark, setActivity, wantsHint } from "./state.js";

/** @typedef {import("../puzzle/puzzle.js").Puzzle} Puzzle */

const board = new Buttons(element("board"), onCell);

/** @param {number} cell */
function onCell(cell) {
  if (isEditing()) paint(cell);
  else if (model.position?.cells[cell] !== HOLE) onPress(cell);
}

/** @param {import("../puzzle/press.js").Press} press */
function onPress(press) {
  const { game, position: now } = model;
  if (!game || !now) return;
  const isWon = isSolved(now) && game.presses.length > 0;
  if (isWon) return;
  if (mayPress(now, press)) move([press]);
  else remark({ text: words.refusal(now, press), mood: "refused" });
}

function render() {
  const { game, position: now } = model;
  for (const id of ["stage", "status", "share"]) element(id).hidden = !now;
  element("editor").hidden = !isEditing();
  element("deal").hidden = isEditing();
  if (!game || !now) return;

  const shown = scene(game, now);
  element("view-play").dataset.activity = activity.value;
  element("view-play").dataset.kind = hasDials(now) ? "dials" : "board";
  showStage(now, shown);
  showStatus(game, now, shown);
  showTurns(now);
  showRepair(game.puzzle);
}

/**
 * @param {Puzzle} now
 * @param {import("./state.js").Scene} shown
 */
function showStage(now, { marks, mood }) {
  element("scroller").hidden = hasDials(now);
  element("machine").hidden = !hasDials(now);
  if (hasDials(now)) {
    const hinted = wantsHint.value ? advice.fromHere()?.left[0] : undefined;
    showDials(now, { hinted, isWon: mood === "won", onPress });
    return;
  }
  board.show(now, marks, (cell) => isEditing() || mayPress(now, cell));
  element("board").classList.toggle("won", mood === "won");
  element("board").classList.toggle("binary", now.states === 2);
  if (marks?.kind === "press") revealPress();
}

/**
 * @param {import("../model/model.js").Game} game
 * @param {Puzzle} now
 * @param {import("./state.js").Scene} shown
 */
function showStatus(game, now, { text, mood }) {
  element("task").textContent = words.task(now);
  element("unusual").textContent = words.unusualRules(now);
  showGoal(now);
  element("message").textContent = text;
  element("message").className = mood ?? "";
  element("moves").textContent = String(game.presses.length);
  element("minimum").textContent = minimum();

  button("undo").disabled = game.presses.length + game.earlier.length === 0;
  button("restart").disabled = game.presses.length === 0;
  button("hint").disabled = !hasDraft() && (isSolved(now) || mood === "refuted");
  button("solve").ariaPressed = String(activity.value === "following");
  button("edit").ariaPressed = String(isEditing());
  const toEdit = hasDials(now) ? "Edit the puzzle" : "Edit or paste a board";
  button("edit").textContent = isEditing() ? "Done editing" : toEdit;
  // Giving up leads to the race, whose algorithms know nothing of dials.
  button("give-up").hidden = hasDials(now);
}

/**
 * Dials show their own goals, and the editor has a board for it.
 * @param {Puzzle} now
 */
function showGoal(now) {
  const { goal } = now;
  const isShown = Array.isArray(goal) && !hasDials(now) && !isEditing();
  element("goal").hidden = !isShown;
  if (isShown) picture(element("goal-board"), { ...now, cells: goal, locked: [] });
}

function minimum() {
  // The figure would be that of the old board, and not of the text that waits.
  if (hasDraft()) return "–";
  const best = advice.fromStart();
  if (!best) return advice.solving.state === "running" ? "…" : "Unknown";
  if (best.status === "unsolvable") return "None";
  return best.status === "feasible" ? `${best.lower_bound}–${best.moves}` : String(best.moves);
}

/** Brings a marked cell into view, unless one is there already. */
function revealPress() {
  if (element("board").querySelector(":is(:hover, :focus)[data-press]")) return;
  const frame = element("scroller").getBoundingClientRect();
  const isSeen = (/** @type {Element} */ cell) => {
    const { left, right, top, bottom } = cell.getBoundingClientRect();
    const isAcross = left >= frame.left && right <= frame.right;
    return isAcross && top >= Math.max(0, frame.top) && bottom <= Math.min(innerHeight, frame.bottom);
  };
  const marked = [...element("board").querySelectorAll("[data-press]")];
  if (!marked.some(isSeen)) marked[0]?.scrollIntoView({ block: "nearest", inline: "center" });
}

function update() {
  const now = model.position;
  const isAskedFor = activity.value === "following" || wantsHint.value;
  advice.solving.isAwaited = isAskedFor;
  // Where order matters, one move can lose the game, and the player is told at once.
  const isWanted = isAskedFor || now?.mode !== "free";
  advice.seek(now !== undefined && isWanted && !isSolved(now));
  render();
}

/** Asking for help ends editing, so that a click on a mark is a press. */
function giveHint() {
  advice.allowRepeat();
  setActivity("playing", { withHint: true });
}

function toggleSolution() {
  advice.allowRepeat();
  setActivity(activity.value === "following" ? "playing" : "following");
}

function toggleEditing() {
  setActivity(isEditing() ? "playing" : "editing");
  // A player who edits dials is mending what they entered, which the moves since then must not overwrite.
  const { game } = model;
  if (!game || !isEditing() || !hasDials(game.puzzle) || game.presses.length === 0) return;
  replace(game.puzzle);
  remark({ text: "The puzzle is back at its start. Undo brings your moves back." });
}

/**
 * Whatever takes the puzzle first reads the text that waits in the editor.
 * @param {string} id
 * @param {() => void} action
 */
const onUse = (id, action) => on(id, "click", () => afterDraft(action));

watch(update);
errands.addEventListener("change", () => queueMicrotask(update));
on("undo", "click", undo);
on("restart", "click", () => model.game && replace(model.game.puzzle));
onUse("hint", giveHint);
onUse("solve", toggleSolution);
onUse("give-up", () => go("race"));
onUse("edit", toggleEditing);
onUse("dials-solve", () => {
  toggleSolution();
  scrollTo(0, 0);
  button("solve").focus();
});
