// What the Play view holds beside the model. Each value is tied to the scope that it belongs to.

import { model, refresh, scopes } from "../model/model.js";
import { forgetCutOffs } from "./cutoffs.js";
import * as words from "./message.js";

/**
 * @typedef {object} Scene The words beside the puzzle, and the marks on it.
 * @property {string} text
 * @property {"won" | "refuted" | "refused"} [mood]
 * @property {import("../board/buttons.js").Marks} [marks]
 */

/** What a click on the puzzle is for, and whether the solution shows. */
export const activity = scopes.game.kept("activity", /** @type {"playing" | "following" | "editing"} */ ("playing"));
/** A hint shows for one move. */
export const wantsHint = scopes.position.own(false);
/** Text in the editor that has not been read yet. */
export const draft = scopes.game.kept("draft", "");
/** A word on what has just happened, in place of the usual scene. */
export const aside = scopes.position.own(/** @type {Scene | undefined} */ (undefined));

export const isEditing = () => activity.value === "editing" && model.position !== undefined;
export const hasDraft = () => isEditing() && draft.value.trim() !== "";

/** @param {typeof activity.value} next */
export function setActivity(next, { withHint = false } = {}) {
  forgetCutOffs();
  activity.value = next;
  wantsHint.value = withHint;
  aside.value = undefined;
  refresh();
}

/** @param {Scene} scene */
export function remark(scene) {
  aside.value = scene;
  refresh();
}

/**
 * Tells the player what an edit has changed that they did not set, if that is any of the `fields`.
 * @param {import("../puzzle/puzzle.js").Puzzle | undefined} old The position before the edit.
 * @param {Parameters<typeof words.changes>[2]} fields
 */
export function remarkOnChanges(old, fields) {
  if (!old || !model.position) return;
  const text = words.changes(old, model.position, fields);
  if (text) remark({ text });
}
