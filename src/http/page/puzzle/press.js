// What a press does. The tests hold it to the service's own rules.

import { range } from "../common/dom.js";
import { HOLE, places, side, width } from "./puzzle.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */

/** Whether a press reaches a cell that is this many rows and columns away. @type {Record<string, (down: number, across: number) => boolean>} */
const REACHES = {
  plus: (down, across) => down + across <= 1,
  neighbours: (down, across) => down + across === 1,
  diagonal: (down, across) => down === across && down <= 1,
  square: (down, across) => down <= 1 && across <= 1,
  knight: (down, across) => down + across === 0 || down * across === 2,
  row_column: (down, across) => down === 0 || across === 0,
};

/** Off the grid, a press reaches just the neighbours. @param {string} layout */
export const patterns = (layout) => Object.keys(REACHES).slice(0, layout === "grid" ? undefined : 2);

/** Each cell of a net as a point on the cube, in half cells from its centre. @param {Puzzle} puzzle */
function folded(puzzle) {
  const [size, cols, all] = [side(puzzle), width(puzzle), places(puzzle)];
  /** @type {number[][]} */
  const points = [];
  const minus = (/** @type {number[]} */ vector) => vector.map((part) => -part);
  /** Places a face by its first cell and its three directions, and bends the next ones over its edges. @type {(row: number, col: number, ...axes: number[][]) => void} */
  const place = (row, col, down, right, out) => {
    const corner = row * cols + col;
    if (col < 0 || col >= cols || (puzzle.cells[corner] ?? HOLE) === HOLE || points[corner]) return;
    for (const [r, c] of range(0, size * size - 1).map((at) => [Math.floor(at / size), at % size])) {
      points[corner + r * cols + c] = out.map(
        (part, axis) => size * part + (2 * r + 1 - size) * down[axis] + (2 * c + 1 - size) * right[axis],
      );
    }
    place(row + size, col, minus(out), right, down);
    place(row - size, col, out, right, minus(down));
    place(row, col + size, down, minus(out), right);
    place(row, col - size, down, out, minus(right));
  };
  const { row, col } = all[puzzle.cells.findIndex((state) => state !== HOLE)];
  place(row, col, [1, 0, 0], [0, 1, 0], [0, 0, 1]);
  return points;
}

/** @param {Puzzle} puzzle @param {number} pressed @returns {(cell: number) => boolean} */
function reach(puzzle, pressed) {
  const [all, { layout, pattern, wrap }] = [places(puzzle), puzzle];
  if (layout === "cube") {
    const points = folded(puzzle);
    return (cell) => points[cell].reduce((sum, part, axis) => sum + (part - points[pressed][axis]) ** 2, 0) <= 4;
  }
  /** With wrapping, two lines are apart by more than one distance. @type {(gap: number, length: number) => number[]} */
  const distances = (gap, length) => (wrap ? range(-2, 2) : [0]).map((turns) => Math.abs(gap + turns * length));
  const [rows, cols] = [puzzle.lengths.length, width(puzzle)];
  return (cell) => {
    const [down, halves] = [all[cell].row - all[pressed].row, all[cell].x - all[pressed].x];
    if (layout !== "grid") return Math.abs(down) <= 1 && Math.abs(halves) <= 2;
    return distances(down, rows).some((down) =>
      distances(halves / 2, cols).some((across) => REACHES[pattern](down, across)),
    );
  };
}

/** The kind of cell that must be pressed next, or nothing if any will do. @param {Puzzle} puzzle */
export const wanted = ({ mode, first }) => ({ free: "", alternate: first })[mode] ?? mode;

/** @param {Puzzle} puzzle @param {number} cell */
export function mayPress(puzzle, cell) {
  const state = puzzle.cells[cell] ?? HOLE;
  return state !== HOLE && ["", state > 0 ? "lit" : "unlit"].includes(wanted(puzzle));
}

/** @param {Puzzle} puzzle @param {number} pressed @returns {Puzzle} */
export function press(puzzle, pressed) {
  const reaches = reach(puzzle, pressed);
  const moves = (/** @type {number} */ cell) => (cell === pressed ? puzzle.pattern !== "neighbours" : reaches(cell));
  const cells = puzzle.cells.map((state, cell) =>
    state !== HOLE && moves(cell) ? (state + 1) % puzzle.states : state,
  );
  return { ...puzzle, cells, first: puzzle.mode !== "alternate" ? "" : puzzle.cells[pressed] > 0 ? "unlit" : "lit" };
}
