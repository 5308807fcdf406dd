// What the editors have cut off a puzzle to make it fit another size or other rules. It comes back when there is room
// for it again, until the editor closes.
//
// A change of form has two steps. First each part of the old puzzle is *noted* under a key, and then each part of the
// new one is *recalled*. A part that is still as it was last recalled keeps its full value. One that the player has set
// since then counts as they set it.
//
// For example, a dial stands at 6 and its positions are cut to 4. It is recalled with `full` 6, and `shown` as 4. With 7
// positions again it is back at 6, unless the player has meanwhile moved it off 4.

import { scopes } from "../model/model.js";

/** @typedef {Record<string, {full: unknown, shown: string}>} Parts `shown` is what the puzzle has, as JSON. */

const kept = scopes.game.kept("cut-offs", /** @type {Parts} */ ({}));

export function forgetCutOffs() {
  kept.value = {};
}

export class CutOffs {
  #parts = { ...kept.value };

  /**
   * @param {string} key
   * @param {unknown} value
   * @param {unknown} full What that value stands for.
   */
  note(key, value, full = value) {
    const shown = JSON.stringify(value);
    if (this.#parts[key]?.shown !== shown) this.#parts[key] = { full, shown };
  }

  /**
   * @template T
   * @param {string} key
   * @param {T} usual For a part that was never there.
   * @param {(full: T) => T} fit
   */
  recall(key, usual, fit = (full) => full) {
    return this.recallAs(key, usual, fit);
  }

  /**
   * The same for a part whose full value has another type.
   * @template Full, T
   * @param {string} key
   * @param {Full} usual
   * @param {(full: Full) => T} fit
   */
  recallAs(key, usual, fit) {
    const full = /** @type {Full} */ (this.#parts[key]?.full ?? usual);
    const value = fit(full);
    this.#parts[key] = { full, shown: JSON.stringify(value) };
    return value;
  }

  keep() {
    kept.value = this.#parts;
  }
}
