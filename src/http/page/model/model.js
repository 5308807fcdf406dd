// The one model of the page: the view, the puzzle, the moves and the edits to undo. The views and the address follow it.
//
// The address is `#view?puzzle`. Each entry of the browser's history names a game, which the tab keeps as it now
// stands. So Back leaves a new board for the last, and takes no moves back.

import { kept } from "../common/dom.js";
import { query } from "../puzzle/link.js";
import { press } from "../puzzle/press.js";

/**
 * @typedef {import("../puzzle/puzzle.js").Puzzle} Puzzle
 * @typedef {{puzzle: Puzzle, presses: number[]}} Play
 * @typedef {Play & {id: string, earlier: Play[]}} Game `earlier` has what edits and restarts replaced.
 */

export const VIEWS = ["play", "give-up", "analysis"];
const MOST_UNDOS = 200;

/** Read it anywhere, and change it through the functions here. `position` is the puzzle after the presses. @type {{view: string, game?: Game, position?: Puzzle}} */
export const model = { view: "play" };
/** @type {(() => void)[]} */
const watchers = [];

/** @param {() => void} watcher */
export const watch = (watcher) => watchers.push(watcher);

/** Without a game, the address keeps its puzzle, which may yet be opened. @param {string} view */
export function address(view) {
  return `#${view}?${model.game ? query(model.game.puzzle, model.game.presses) : asked().link}`;
}

export function asked() {
  const [, view, link] = /^#?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { view: VIEWS.includes(view) ? view : "play", link };
}

/** @param {Game | undefined} game @param {"pushState" | "replaceState"} [entry] */
function commit(game, entry) {
  const [last, count] = [model.game, game?.presses.length ?? 0];
  const goesOn =
    game && last?.puzzle === game.puzzle && String(last.presses) === String(game.presses.slice(0, -1)) && count > 0;
  model.position =
    goesOn && model.position
      ? press(model.position, game.presses[count - 1])
      : game?.presses.reduce(press, game.puzzle);
  model.game = game;
  if (game) kept.set(game.id, game);
  if (entry) history[entry]({ game: game?.id }, "", address(model.view));
  for (const watcher of watchers) watcher();
}

/** Follows the address as far as the tab knows its game, and says whether it does. */
export function recall() {
  const { view, link } = asked();
  const named = /** @type {Game | null} */ (history.state?.game ? kept.get(history.state.game) : null);
  const game =
    named ?? (model.game && ["", query(model.game.puzzle, model.game.presses)].includes(link) ? model.game : undefined);
  model.view = view;
  commit(game, game && "replaceState");
  return game !== undefined;
}

/** @param {string} view */
export function go(view) {
  const entry = view === model.view ? "replaceState" : "pushState";
  model.view = view;
  commit(model.game, entry);
}

/** Begins a game, in a new entry of the history unless it is what this one stands for. @param {Play} play @param {boolean} isNew */
export function begin(play, isNew) {
  commit(
    { ...play, id: `game-${Math.random().toString(36).slice(2)}`, earlier: [] },
    isNew ? "pushState" : "replaceState",
  );
}

/** @param {number} cell */
export function move(cell) {
  if (model.game) commit({ ...model.game, presses: [...model.game.presses, cell] }, "replaceState");
}

/** Starts again from this puzzle, in a way that can be undone. @param {Puzzle} puzzle */
export function replace(puzzle) {
  if (!model.game) return;
  const { id, earlier, ...play } = model.game;
  commit({ id, puzzle, presses: [], earlier: [...earlier.slice(1 - MOST_UNDOS), play] }, "replaceState");
}

export function undo() {
  const { game } = model;
  if (game?.presses.length) commit({ ...game, presses: game.presses.slice(0, -1) }, "replaceState");
  else if (game) commit({ ...game, ...game.earlier.at(-1), earlier: game.earlier.slice(0, -1) }, "replaceState");
}
