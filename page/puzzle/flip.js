// Unpacks a game ID of Simon Tatham's Flip, in the one form that the service echoes: `COLSxROWS:matrix,grid`.

import { range } from "../common/numbers.js";

/**
 * Its board as rows, and its buttons unless they are those of Lights Out.
 * @param {string} id
 * @returns {{board: string[], buttons?: number[][]}}
 */
export function fromGameId(id) {
  const [size, matrix, grid] = id.split(/[:,]/);
  const [cols, rows] = size.split("x").map(Number);
  const cells = range(0, rows * cols - 1);
  const lights = bitsOf(grid);
  const board = range(0, rows - 1).map((row) => lights.slice(row * cols, (row + 1) * cols));

  // The matrix has a row of bits for each button, with a bit for each cell.
  const marks = bitsOf(matrix);
  const buttons = cells.map((button) => cells.filter((cell) => marks[button * cells.length + cell] === "1"));
  /** @type {(one: number, other: number) => number} */
  const distance = (one, other) =>
    Math.abs(Math.floor(one / cols) - Math.floor(other / cols)) + Math.abs((one % cols) - (other % cols));
  const crosses = cells.map((button) => cells.filter((cell) => distance(button, cell) <= 1));
  return JSON.stringify(buttons) === JSON.stringify(crosses) ? { board } : { board, buttons };
}

/** @param {string} hex */
const bitsOf = (hex) => [...hex].map((digit) => Number.parseInt(digit, 16).toString(2).padStart(4, "0")).join("");
