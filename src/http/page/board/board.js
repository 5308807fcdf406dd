// Draws a board: as buttons to press, or as a picture.

import { make } from "../common/dom.js";
import { HOLE, places, spoken, symbol } from "../puzzle/puzzle.js";

/**
 * @typedef {import("../puzzle/puzzle.js").Grid & {states: number, layout: string}} Shown
 * @typedef {{kind: "press" | "weight" | "changed", values: number[]}} Marks A cell is marked where its value is above 0.
 */

/** Rows of hexagons interlock. */
const HEX_ROW = 0.866;

/**
 * Keeps the cells that are there already, and so the focus and the transitions.
 * @param {HTMLElement} root
 * @param {Shown} shown
 * @param {"button" | "div"} tag
 */
function draw(root, shown, tag) {
  const [all, { cells, states, layout, lengths }] = [places(shown), shown];
  const isHex = layout.startsWith("hex");
  const step = isHex ? HEX_ROW : 1;
  root.classList.add("board");
  root.dataset.layout = isHex ? "hex" : layout;
  root.style.setProperty("--across", String(Math.max(...all.map(({ x }) => x)) / 2 + 1));
  root.style.setProperty("--down", String((lengths.length - 1) * step + 1));
  if (root.childElementCount !== cells.length)
    root.replaceChildren(...cells.map(() => make(tag, "cell", make("span", "face"))));
  const drawn = [...root.querySelectorAll(tag)];
  drawn.forEach((cell, at) => {
    cell.dataset.symbol = symbol(states, cells[at]);
    cell.style.setProperty("--x", String(all[at].x / 2));
    cell.style.setProperty("--y", String(all[at].row * step));
    cell.style.setProperty("--turn", String(cells[at] / states));
    cell.children[0].textContent = states > 2 && cells[at] !== HOLE ? cell.dataset.symbol : "";
  });
  return drawn;
}

/** @param {HTMLElement} root @param {Shown} shown @param {number} [last] The cell that was just pressed. */
export function picture(root, shown, last) {
  for (const [at, cell] of draw(root, shown, "div").entries()) cell.classList.toggle("last", at === last);
  const counts = [...new Set(shown.cells)].map(
    (state) => `${shown.cells.filter((other) => other === state).length} ${spoken(shown.states, state)}`,
  );
  root.role = "img";
  root.ariaLabel = `${shown.lengths.length} by ${shown.lengths[0]} board: ${counts.join(", ")}`;
  return root;
}

/** A board of buttons. It is one stop for Tab, and the arrow keys move within it. */
export class Buttons {
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {ReturnType<typeof places>} */
  #places = [];
  #focused = 0;
  #root;

  /** @param {HTMLElement} root @param {(cell: number) => void} onPress */
  constructor(root, onPress) {
    this.#root = root;
    root.addEventListener("click", (event) => {
      const at = this.#cells.findIndex((cell) => event.composedPath().includes(cell));
      if (at < 0) return;
      this.#rove(at);
      onPress(at);
    });
    root.addEventListener("keydown", (event) => {
      const here = this.#places[this.#cells.indexOf(/** @type {HTMLElement} */ (event.target))];
      const step = {
        ArrowLeft: [0, -2],
        ArrowRight: [0, 2],
        ArrowUp: [-1, 0],
        ArrowDown: [1, 0],
        Home: [0, -999],
        End: [0, 999],
      }[event.key];
      if (!step || !here || event.altKey) return;
      event.preventDefault();
      // The cell of that row that is nearest to the aim. Between two hexagons, up goes left and down goes right.
      const miss = (/** @type {number} */ at) => Math.abs(this.#places[at].x - here.x - step[1] - step[0] / 4);
      const row = [...this.#cells.keys()].filter(
        (at) => this.#places[at].row === here.row + step[0] && !this.#cells[at].hidden,
      );
      const [next] = row.sort((a, b) => miss(a) - miss(b));
      if (next === undefined) return;
      this.#rove(next);
      this.#cells[next].focus();
    });
  }

  /** @param {number} focused */
  #rove(focused) {
    this.#focused = focused;
    for (const [at, cell] of this.#cells.entries()) cell.tabIndex = at === focused ? 0 : -1;
  }

  /** @param {Shown} shown @param {Marks | undefined} marks @param {(cell: number) => boolean} isOpen Whether a cell may be pressed. */
  show(shown, marks, isOpen) {
    [this.#cells, this.#places] = [draw(this.#root, shown, "button"), places(shown)];
    this.#cells.forEach((cell, at) => {
      const [{ row, col }, value] = [this.#places[at], marks?.values[at] ?? 0];
      const mark =
        value > 0
          ? { press: `, presses ${value}`, weight: `, weight ${value}`, changed: ", changed" }[marks?.kind ?? "press"]
          : "";
      cell.ariaLabel = `Row ${row + 1}, column ${col + 1}: ${spoken(shown.states, shown.cells[at])}${mark}`;
      cell.hidden = shown.layout === "cube" && shown.cells[at] === HOLE;
      cell.classList.toggle("closed", !isOpen(at));
      for (const kind of ["press", "weight", "changed"]) {
        if (kind === marks?.kind && value > 0) cell.dataset[kind] = String(value);
        else delete cell.dataset[kind];
      }
    });
    this.#rove(
      this.#cells[this.#focused]?.hidden === false ? this.#focused : this.#cells.findIndex((cell) => !cell.hidden),
    );
  }
}
