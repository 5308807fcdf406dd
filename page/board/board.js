// Draws a board of cells.

import { make, rebuild, setVariables } from "../common/dom.js";
import { fold, seams } from "../puzzle/cube.js";
import { HOLE, spoken, symbol, UNCOUNTED } from "../puzzle/puzzle.js";
import { places } from "../puzzle/shape.js";

/**
 * @typedef {import("../puzzle/puzzle.js").Puzzle} Puzzle
 * @typedef {Pick<Puzzle, "lengths" | "cells" | "states" | "symbols" | "layout" | "locked"> & Partial<Puzzle>} Shown
 */

/** Rows of hexagons interlock, and so are this many cells apart. */
const HEX_ROW = 0.866;

/**
 * Returns the elements of the cells.
 * @param {HTMLElement} root
 * @param {Shown} shown
 * @param {"button" | "div"} tag
 */
export function draw(root, shown, tag) {
  const { cells, states, layout, lengths } = shown;
  const all = places(shown);
  const isHex = layout.startsWith("hex");
  const rowStep = isHex ? HEX_ROW : 1;
  root.classList.add("board");
  root.dataset.layout = isHex ? "hex" : layout;
  setVariables(root, {
    across: Math.max(...all.map(({ x }) => x)) / 2 + 1,
    down: (lengths.length - 1) * rowStep + 1,
  });

  const outlines = layout === "cube" ? fold(shown) : undefined;
  rebuild(root, [cells.length, outlines], () => [
    ...cells.map(() => make(tag, "cell", make("span", "face"))),
    ...(outlines ? cubeMarks(shown) : []),
  ]);
  const drawn = [...root.querySelectorAll(tag)];
  const isWritten = states > 2 || shown.symbols !== undefined;
  for (const [at, cell] of drawn.entries()) {
    cell.dataset.symbol = symbol({ states }, cells[at]);
    setVariables(cell, { x: all[at].x / 2, y: all[at].row * rowStep, turn: cells[at] / states });
    const hasText = cells[at] === UNCOUNTED || (isWritten && cells[at] !== HOLE);
    cell.children[0].textContent = hasText ? symbol(shown, cells[at]) : "";
    cell.classList.toggle("locked", shown.locked?.includes(at) ?? false);
  }
  root.classList.toggle("named", shown.symbols !== undefined);
  return drawn;
}

/**
 * A frame around each face of a cube, and the same letter on each two edges that join.
 * @param {Shown} net
 */
function cubeMarks(net) {
  const { size, faces } = fold(net);
  const marks = [];
  for (const { row, col } of faces) {
    const frame = make("span", "cube-face");
    setVariables(frame, { x: col, y: row, size });
    marks.push(frame);
  }
  const all = seams(net);
  for (const [index, ends] of all.entries()) {
    for (const { x, y } of ends) {
      const letter = make("span", "cube-seam", "abcdefg"[index]);
      letter.ariaHidden = "true";
      setVariables(letter, { x, y, turn: index / all.length });
      marks.push(letter);
    }
  }
  return marks;
}

/**
 * A board that cannot be pressed.
 * @param {HTMLElement} root
 * @param {Shown} shown
 * @param {number} [last] The cell that was just pressed.
 */
export function picture(root, shown, last) {
  for (const [at, cell] of draw(root, shown, "div").entries()) cell.classList.toggle("last", at === last);
  const counts = [...new Set(shown.cells)].map(
    (state) => `${shown.cells.filter((other) => other === state).length} ${spoken(shown, state)}`,
  );
  root.role = "img";
  root.ariaLabel = `${shown.lengths.length} by ${shown.lengths[0]} board: ${counts.join(", ")}`;
  return root;
}
