// Where the cells of a board lie.

import { range } from "../common/numbers.js";
import { HOLE, MAX_ORDERED } from "./puzzle.js";

/**
 * @typedef {import("./puzzle.js").Grid} Grid
 * @typedef {{row: number, col: number, x: number}} Place `x` is its distance from the left, in half cells.
 */

/** @param {Pick<Grid, "lengths">} grid */
export const width = ({ lengths }) => Math.max(...lengths);

/**
 * How many cells are no holes.
 * @param {Grid} grid
 */
export const tiles = ({ cells }) => cells.filter((state) => state !== HOLE).length;

/**
 * On a board that is too large for its mode, any cell may be pressed.
 * @param {import("./puzzle.js").Puzzle} puzzle
 */
export const withPossibleMode = (puzzle) => (tiles(puzzle) > MAX_ORDERED ? { ...puzzle, mode: "free" } : puzzle);

/**
 * @param {{lengths: number[], layout: string}} grid
 * @returns {Place[]}
 */
export function places(grid) {
  const cols = width(grid);
  return grid.lengths.flatMap((length, row) => {
    /** @type {Record<string, number>} */
    const indents = { hex: cols - length, hex_odd_rows: row % 2, hex_even_rows: 1 - (row % 2) };
    const indent = indents[grid.layout] ?? 0;
    return range(0, length - 1).map((col) => ({ row, col, x: indent + 2 * col }));
  });
}

/**
 * @param {Grid} grid
 * @param {{row: number, col: number}} place
 */
export const cellAt = ({ lengths }, { row, col }) => lengths.slice(0, row).reduce((sum, length) => sum + length, col);

/**
 * A hexagon and a cube have one side, in place of rows and columns.
 * @param {string} layout
 */
export const hasSide = (layout) => layout === "hex" || layout === "cube";

/**
 * The side of a hexagon or a cube, or else the rows.
 * @param {Grid & {layout: string}} grid
 */
export function side(grid) {
  if (grid.layout === "hex") return Math.ceil(grid.lengths.length / 2);
  if (grid.layout === "cube") return Math.round(Math.sqrt(tiles(grid) / 6));
  return grid.lengths.length;
}

/**
 * A dark board. If it has a side, that is `rows`.
 * @param {string} layout
 * @param {number} rows
 * @param {number} cols
 * @returns {Grid}
 */
export function blank(layout, rows, cols) {
  if (layout === "cube") return blankCube(rows);
  const hexagon = range(1 - rows, rows - 1).map((fromMiddle) => 2 * rows - 1 - Math.abs(fromMiddle));
  const lengths = layout === "hex" ? hexagon : Array(rows).fill(cols);
  return { lengths, cells: lengths.flatMap((length) => Array(length).fill(0)) };
}

/**
 * The net is a cross: the second row of faces, and the second column.
 * @param {number} size
 */
function blankCube(size) {
  const lengths = Array(3 * size).fill(4 * size);
  const isInSecondFace = (/** @type {number} */ line) => Math.floor(line / size) === 1;
  const cells = places({ lengths, layout: "cube" }).map(({ row, col }) =>
    isInSecondFace(row) || isInSecondFace(col) ? 0 : HOLE,
  );
  return { lengths, cells };
}
