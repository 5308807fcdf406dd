// The one model of the page: the view, the puzzle, the moves and the edits to undo. The views and the address follow it.
//
// Each entry of the browser's history names a game, which the tab keeps as it now stands. So Back returns to the
// previous game, and undoes no moves.

import { keep, recall } from "../common/kept.js";
import { toLink } from "../puzzle/link.js";
import { afterPresses } from "../puzzle/press.js";
import * as address from "./address.js";
import { Scope } from "./scope.js";

/**
 * @typedef {import("../puzzle/puzzle.js").Puzzle} Puzzle
 * @typedef {import("../puzzle/press.js").Press} Press
 * @typedef {{puzzle: Puzzle, presses: Press[]}} Play
 * @typedef {Play & {id: string, earlier: Play[]}} Game `earlier` has what edits and restarts replaced.
 */

const MOST_UNDOS = 200;

/**
 * Read it anywhere, and change it through the functions here. `position` is the puzzle after the presses.
 * @type {{view: string, game?: Game, position?: Puzzle}}
 */
export const model = { view: "play" };

/**
 * What the views remember of a puzzle is tied to one of these. Each ends whenever one above it does. The analysis has
 * boards of its own, and so a scope of its own.
 */
export const scopes = {
  /** Ends with a new board, a link, or a step back to another game. */
  game: new Scope(),
  /** Ends with an edit too. */
  puzzle: new Scope(),
  /** Ends with a move too. */
  position: new Scope(),
  /** Ends with a change of view too. */
  view: new Scope(),
};

/** @type {(() => void)[]} */
const watchers = [];

/** @param {() => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
}

/** Has every view show the model, and what is tied to its scopes. */
export function refresh() {
  for (const watcher of watchers) watcher();
}

/**
 * The address of a view. Without a game it keeps the link that was asked for, which may yet be opened.
 * @param {string} view
 */
export function addressOf(view) {
  const link = model.game ? toLink(model.game.puzzle, model.game.presses) : address.parse(location.hash).link;
  return `#${view}?${link}`;
}

/**
 * @param {Game | undefined} game
 * @param {address.Entry} [entry]
 */
function commit(game, entry) {
  model.position = game && positionOf(game);
  model.game = game;
  if (game) {
    keep(game.id, game);
    keep("last-game", game.id);
  }
  if (entry) address.write(entry, addressOf(model.view), game?.id);

  // While a link is being opened, it stands for its game.
  const name = game?.id ?? address.parse(location.hash).link;
  const puzzle = [name, game && toLink(game.puzzle)];
  const position = [puzzle, game?.presses];
  scopes.game.follow(name);
  scopes.puzzle.follow(JSON.stringify(puzzle));
  scopes.position.follow(JSON.stringify(position));
  scopes.view.follow(JSON.stringify([position, model.view]));
  refresh();
}

/**
 * Where a game only goes on from the model's, its earlier presses are not made again.
 * @param {Game} game
 */
function positionOf({ puzzle, presses }) {
  const last = model.game;
  const goesOn = last?.puzzle === puzzle && last.presses.every((press, at) => press === presses[at]);
  if (goesOn && model.position) return afterPresses(model.position, presses.slice(last.presses.length));
  return afterPresses(puzzle, presses);
}

/** Shows the address's view and game. Returns false if the tab does not have that game. */
export function followAddress() {
  const { view, link } = address.parse(location.hash);
  const game = gameWith(address.gameId()) ?? gameOfLink(link);
  model.view = view;
  commit(game, game ? "replaceState" : undefined);
  return game !== undefined;
}

/** @param {unknown} id */
const gameWith = (id) => (id ? /** @type {Game | null} */ (recall(String(id))) : null);

/**
 * The last game of this tab, if the link is its own or names no puzzle.
 * @param {string} link
 */
function gameOfLink(link) {
  const game = gameWith(recall("last-game"));
  return game && (link === "" || link === toLink(game.puzzle, game.presses)) ? game : undefined;
}

/** @param {string} view */
export function go(view) {
  const entry = view === model.view ? "replaceState" : "pushState";
  model.view = view;
  commit(model.game, entry);
}

/**
 * @param {Play} play
 * @param {address.Entry} entry
 */
export function begin(play, entry) {
  const id = `game-${Math.random().toString(36).slice(2)}`;
  commit({ ...play, id, earlier: [] }, entry);
}

/** @param {Press[]} presses */
export function move(presses) {
  const { game } = model;
  if (game) commit({ ...game, presses: [...game.presses, ...presses] }, "replaceState");
}

/** @param {number} count */
export function takeBack(count) {
  const { game } = model;
  if (game) commit({ ...game, presses: game.presses.slice(0, -count) }, "replaceState");
}

/**
 * Starts again from this puzzle, in a way that can be undone.
 * @param {Puzzle} puzzle
 * @param {Press[]} presses
 */
export function replace(puzzle, presses = []) {
  if (!model.game) return;
  const { id, earlier, ...replaced } = model.game;
  commit({ id, puzzle, presses, earlier: [...earlier, replaced].slice(-MOST_UNDOS) }, "replaceState");
}

/** Takes back the last move, or if there is none, the last edit. */
export function undo() {
  const { game } = model;
  if (!game) return;
  if (game.presses.length > 0) return takeBack(1);
  commit({ ...game, ...game.earlier.at(-1), earlier: game.earlier.slice(0, -1) }, "replaceState");
}
