// Folds a net into a cube. Points and directions have three parts, and are in half cells from the cube's centre.

import { HOLE } from "./puzzle.js";
import { side, width } from "./shape.js";

/**
 * @typedef {import("./puzzle.js").Grid} Grid
 * @typedef {number[]} Vector
 *
 * @typedef {object} Face
 * @property {number} row Where its first cell is in the net.
 * @property {number} col
 * @property {Vector} down The directions that its rows and columns have on the cube, and the one that it faces.
 * @property {Vector} right
 * @property {Vector} out
 */

const minus = (/** @type {Vector} */ vector) => vector.map((part) => -part);

/**
 * @param {Grid} net
 * @returns {{size: number, faces: Face[]}}
 */
export function fold(net) {
  const size = side({ ...net, layout: "cube" });
  const cols = width(net);
  const first = net.cells.findIndex((state) => state !== HOLE);
  /** @type {Face[]} */
  const faces = [];
  const waiting = [
    { row: Math.floor(first / cols), col: first % cols, down: [1, 0, 0], right: [0, 1, 0], out: [0, 0, 1] },
  ];
  for (const face of waiting) {
    const { row, col, down, right, out } = face;
    const isInNet = col >= 0 && col < cols && (net.cells[row * cols + col] ?? HOLE) !== HOLE;
    if (!isInNet || faces.some((other) => other.row === row && other.col === col)) continue;
    faces.push(face);
    // A neighbour is bent over their edge, and so faces the way that it lay.
    waiting.push(
      { row: row + size, col, down: minus(out), right, out: down },
      { row: row - size, col, down: out, right, out: minus(down) },
      { row, col: col + size, down, right: minus(out), out: right },
      { row, col: col - size, down, right: out, out: minus(right) },
    );
  }
  return { size, faces };
}

/**
 * The centre of each cell, on the cube.
 * @param {Grid} net
 * @returns {Vector[]}
 */
export function centres(net) {
  const { size, faces } = fold(net);
  const cols = width(net);
  const points = [];
  for (const { row, col, down, right, out } of faces) {
    for (let below = 0; below < size; below++) {
      for (let beside = 0; beside < size; beside++) {
        const downwards = 2 * below + 1 - size;
        const rightwards = 2 * beside + 1 - size;
        const point = out.map((part, axis) => size * part + downwards * down[axis] + rightwards * right[axis]);
        points[(row + below) * cols + col + beside] = point;
      }
    }
  }
  return points;
}

/**
 * The edges of the cube along which the net is cut. Each lies in two places of the net, which are given by their
 * middles, in cells from its top left.
 * @param {Grid} net
 * @returns {{x: number, y: number}[][]}
 */
export function seams(net) {
  const { size, faces } = fold(net);
  /** @type {Map<string, {x: number, y: number}[]>} */
  const edges = new Map();
  for (const { row, col, down, right, out } of faces) {
    const sides = [
      { way: minus(down), x: col + size / 2, y: row },
      { way: right, x: col + size, y: row + size / 2 },
      { way: down, x: col + size / 2, y: row + size },
      { way: minus(right), x: col, y: row + size / 2 },
    ];
    for (const { way, x, y } of sides) {
      // Both faces of an edge find the same way to it from the cube's centre.
      const name = String(out.map((part, axis) => part + way[axis]));
      edges.set(name, [...(edges.get(name) ?? []), { x, y }]);
    }
  }
  return [...edges.values()].filter(([one, other]) => one.x !== other.x || one.y !== other.y);
}
