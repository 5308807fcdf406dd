// Draws a board: as buttons to press, or as a picture.

import { make } from "./dom.js";
import { spoken, symbol } from "./puzzle.js";

/** @typedef {import("./puzzle.js").Grid & {states: number}} Shown */

/**
 * Keeps the cells that are there already, and so the focus and the transitions.
 * @param {HTMLElement} root
 * @param {Shown} shown
 * @param {"button" | "span"} tag
 */
function draw(root, { rows, cols, cells, states }, tag) {
  root.classList.add("board");
  root.style.setProperty("--cols", String(cols));
  root.style.setProperty("--side", String(Math.max(rows, cols)));
  if (root.childElementCount !== cells.length) root.replaceChildren(...cells.map(() => make(tag, "cell")));
  const drawn = [...root.querySelectorAll(tag)];
  drawn.forEach((cell, at) => {
    cell.dataset.symbol = symbol(states, cells[at]);
    if (states > 3) cell.style.setProperty("--turn", String(cells[at] / states));
  });
  return drawn;
}

/** @param {HTMLElement} root @param {Shown} shown @param {number} [last] The cell that was just pressed. */
export function picture(root, shown, last) {
  for (const [at, cell] of draw(root, shown, "span").entries()) cell.classList.toggle("last", at === last);
  const counts = [...new Set(shown.cells)].map(
    (state) => `${shown.cells.filter((other) => other === state).length} ${spoken(shown.states, state)}`,
  );
  root.role = "img";
  root.ariaLabel = `${shown.rows} by ${shown.cols} board: ${counts.join(", ")}`;
  return root;
}

/** A board of buttons. It is one stop for Tab, and the arrow keys move within it. */
export class Buttons {
  /** @type {HTMLElement[]} */
  #cells = [];
  #cols = 1;
  #focused = 0;
  #root;

  /** @param {HTMLElement} root @param {(cell: number) => void} onPress */
  constructor(root, onPress) {
    this.#root = root;
    root.addEventListener("click", ({ target }) => {
      const at = this.#cells.indexOf(/** @type {HTMLElement} */ (target));
      if (at < 0) return;
      this.#rove(at);
      onPress(at);
    });
    root.addEventListener("keydown", (event) => {
      const [at, cols] = [this.#cells.indexOf(/** @type {HTMLElement} */ (event.target)), this.#cols];
      const [first, last] = [at - (at % cols), at - (at % cols) + cols - 1];
      const next = {
        ArrowLeft: Math.max(first, at - 1),
        ArrowRight: Math.min(last, at + 1),
        ArrowUp: at - cols,
        ArrowDown: at + cols,
        Home: first,
        End: last,
      }[event.key];
      if (next === undefined || event.altKey) return;
      event.preventDefault();
      if (!this.#cells[next]) return;
      this.#rove(next);
      this.#cells[next].focus();
    });
  }

  /** @param {number} focused */
  #rove(focused) {
    this.#focused = focused;
    for (const [at, cell] of this.#cells.entries()) cell.tabIndex = at === focused ? 0 : -1;
  }

  /**
   * @param {Shown} shown
   * @param {number[]} marks A number to show on each cell, where it is above 0.
   * @param {string} meaning What a mark is, for a screen reader.
   */
  show(shown, marks, meaning) {
    [this.#cells, this.#cols] = [draw(this.#root, shown, "button"), shown.cols];
    this.#rove(Math.min(this.#focused, this.#cells.length - 1));
    this.#cells.forEach((cell, at) => {
      const place = `Row ${Math.floor(at / shown.cols) + 1}, column ${(at % shown.cols) + 1}`;
      const marked = marks[at] > 0;
      cell.ariaLabel = `${place}: ${spoken(shown.states, shown.cells[at])}${marked ? `, ${meaning} ${marks[at]}` : ""}`;
      if (marked) cell.dataset.mark = String(marks[at]);
      else delete cell.dataset.mark;
    });
  }
}
