// A board of buttons. It is one stop for Tab, and the arrow keys move within it.

import { HOLE, spoken } from "../puzzle/puzzle.js";
import { places } from "../puzzle/shape.js";
import { draw } from "./board.js";

/**
 * @typedef {object} Marks
 * @property {"press" | "weight" | "changed"} kind
 * @property {number[]} values A cell is marked where its value is above 0.
 */

/**
 * Where each key aims, in rows and in half cells. Between two hexagons, up leans left and down leans right.
 * @type {Record<string, {rows: number, across: number}>}
 */
const AIMS = {
  ArrowLeft: { rows: 0, across: -2 },
  ArrowRight: { rows: 0, across: 2 },
  ArrowUp: { rows: -1, across: -0.25 },
  ArrowDown: { rows: 1, across: 0.25 },
  Home: { rows: 0, across: -999 },
  End: { rows: 0, across: 999 },
};

/**
 * @param {Marks["kind"]} kind
 * @param {number} value
 */
const markInWords = (kind, value) =>
  ({ press: `presses ${value}`, weight: `weight ${value}`, changed: "changed" })[kind];

export class Buttons {
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {import("../puzzle/shape.js").Place[]} */
  #places = [];
  #tabStop = 0;
  #root;

  /**
   * @param {HTMLElement} root
   * @param {(cell: number) => void} onPress
   */
  constructor(root, onPress) {
    this.#root = root;
    root.addEventListener("click", (event) => {
      const at = this.#cells.findIndex((cell) => event.composedPath().includes(cell));
      if (at < 0) return;
      this.#setTabStop(at);
      onPress(at);
    });
    root.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const here = this.#places[this.#cells.indexOf(/** @type {HTMLElement} */ (event.target))];
    const aim = AIMS[event.key];
    if (!aim || !here || event.altKey) return;
    event.preventDefault();

    // The focus goes to the cell of that row that is nearest to the aim.
    const isInRow = (/** @type {number} */ at) => this.#places[at].row === here.row + aim.rows;
    const miss = (/** @type {number} */ at) => Math.abs(this.#places[at].x - here.x - aim.across);
    const row = [...this.#cells.keys()].filter((at) => isInRow(at) && !this.#cells[at].hidden);
    const [next] = row.toSorted((a, b) => miss(a) - miss(b));
    if (next === undefined) return;
    this.#setTabStop(next);
    this.#cells[next].focus();
  }

  /** @param {number} stop */
  #setTabStop(stop) {
    this.#tabStop = stop;
    for (const [at, cell] of this.#cells.entries()) cell.tabIndex = at === stop ? 0 : -1;
  }

  /**
   * @param {import("./board.js").Shown} shown
   * @param {Marks | undefined} marks
   * @param {(cell: number) => boolean} isOpen Whether a cell may be pressed.
   */
  show(shown, marks, isOpen) {
    this.#cells = draw(this.#root, shown, "button");
    this.#places = places(shown);
    for (const [at, cell] of this.#cells.entries()) {
      const { row, col } = this.#places[at];
      let label = `Row ${row + 1}, column ${col + 1}: ${spoken(shown, shown.cells[at])}`;
      if (shown.locked?.includes(at)) label += ", locked";
      if (Array.isArray(shown.goal) && shown.goal[at] !== HOLE) label += `, goal ${spoken(shown, shown.goal[at])}`;
      for (const kind of ["press", "weight", "changed"]) delete cell.dataset[kind];
      if (marks && marks.values[at] > 0) {
        cell.dataset[marks.kind] = String(marks.values[at]);
        label += `, ${markInWords(marks.kind, marks.values[at])}`;
      }
      cell.ariaLabel = label;
      cell.hidden = shown.layout === "cube" && shown.cells[at] === HOLE;
      cell.classList.toggle("closed", !isOpen(at));
    }
    const isStillThere = this.#cells[this.#tabStop]?.hidden === false;
    this.#setTabStop(isStillThere ? this.#tabStop : this.#cells.findIndex((cell) => !cell.hidden));
  }
}
