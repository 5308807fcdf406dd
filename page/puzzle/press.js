// What a press does. The tests hold it to the service's own rules.

import { range, remainder } from "../common/numbers.js";
import { centres } from "./cube.js";
import { HOLE, hasDials, sizeOf } from "./puzzle.js";
import { cellAt, places, width } from "./shape.js";

/**
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 * @typedef {import("./puzzle.js").Dials} Dials
 * @typedef {number} Press The number of a cell or a control. For a control backwards, it is the `opposite` of that.
 */

/**
 * The press that works the same control the other way. Control 0 has no negative, so these count down from −1.
 * @param {Press} press
 */
export const opposite = (press) => -1 - press;

/** @param {Press} press */
export const isBackwards = (press) => press < 0;

/** @param {Press} press */
export const controlOf = (press) => (isBackwards(press) ? opposite(press) : press);

/**
 * A press for each time that an answer presses something.
 * @param {Puzzle} puzzle
 * @param {import("../service/api.js").Turn[]} turns
 * @returns {Press[]}
 */
export function pressesOf(puzzle, turns) {
  return turns.flatMap((turn) => {
    const forwards = turn.button ?? cellAt(puzzle, turn);
    return Array(Math.abs(turn.times)).fill(turn.times < 0 ? opposite(forwards) : forwards);
  });
}

/**
 * Whether a press reaches a cell that is so many rows and columns away.
 * @type {Record<string, (down: number, across: number) => boolean>}
 */
const REACHES = {
  plus: (down, across) => down + across <= 1,
  neighbours: (down, across) => down + across === 1,
  diagonal: (down, across) => down === across && down <= 1,
  square: (down, across) => down <= 1 && across <= 1,
  knight: (down, across) => down + across === 0 || down * across === 2,
  row_column: (down, across) => down === 0 || across === 0,
};

/**
 * A pattern as a list of offsets. A whole row and column end after two cells.
 * @param {import("./puzzle.js").Pattern} pattern
 */
export function offsetsOf(pattern) {
  if (Array.isArray(pattern)) return pattern;
  const near = range(-2, 2).flatMap((down) => range(-2, 2).map((across) => [down, across]));
  return near.filter(([down, across]) => REACHES[pattern](Math.abs(down), Math.abs(across)));
}

/**
 * Off the grid, a press reaches just the neighbours.
 * @param {string} layout
 */
export const patterns = (layout) => (layout === "grid" ? Object.keys(REACHES) : ["plus", "neighbours"]);

/**
 * Tells of any cell whether a press reaches it.
 * @param {Puzzle} puzzle
 * @param {number} pressed
 * @returns {(cell: number) => boolean}
 */
function reach(puzzle, pressed) {
  const { buttons, pattern } = puzzle;
  if (buttons) return (cell) => buttons[pressed].includes(cell);
  if (Array.isArray(pattern)) return reachOfOffsets(puzzle, pattern, pressed);
  const reachesOther = reachOfName(puzzle, pattern, pressed);
  return (cell) => (cell === pressed ? pattern !== "neighbours" : reachesOther(cell));
}

/**
 * @param {Puzzle} puzzle
 * @param {number[][]} offsets
 * @param {number} pressed
 * @returns {(cell: number) => boolean}
 */
function reachOfOffsets(puzzle, offsets, pressed) {
  const all = places(puzzle);
  const from = all[pressed];
  const cols = width(puzzle);
  /** @type {(gap: number, length: number) => boolean} */
  const meets = (gap, length) => (puzzle.wrap ? gap % length : gap) === 0;
  return (cell) =>
    offsets.some(
      ([down, across]) =>
        meets(all[cell].row - from.row - down, puzzle.lengths.length) && meets(all[cell].col - from.col - across, cols),
    );
}

/**
 * @param {Puzzle} puzzle
 * @param {string} pattern
 * @param {number} pressed
 * @returns {(cell: number) => boolean} It is not to be asked about the pressed cell.
 */
function reachOfName(puzzle, pattern, pressed) {
  if (puzzle.layout === "cube") {
    // Neighbours are two half cells apart on one face, and less than that over an edge.
    const points = centres(puzzle);
    return (cell) => Math.hypot(...points[cell].map((part, axis) => part - points[pressed][axis])) <= 2;
  }
  const all = places(puzzle);
  const from = all[pressed];
  if (puzzle.layout !== "grid") {
    return (cell) => Math.abs(all[cell].row - from.row) <= 1 && Math.abs(all[cell].x - from.x) <= 2;
  }

  // With wrapping, two lines are apart by more than one distance. No pattern goes round more than twice.
  const laps = puzzle.wrap ? range(-2, 2) : [0];
  /** @type {(gap: number, length: number) => number[]} */
  const distances = (gap, length) => laps.map((lap) => Math.abs(gap + lap * length));
  const cols = width(puzzle);
  return (cell) => {
    const downs = distances(all[cell].row - from.row, puzzle.lengths.length);
    const acrosses = distances(all[cell].col - from.col, cols);
    return downs.some((down) => acrosses.some((across) => REACHES[pattern](down, across)));
  };
}

/**
 * How far a press moves each cell.
 * @param {Puzzle} puzzle
 * @param {Press} press
 * @returns {number[]}
 */
function steps(puzzle, press) {
  if (hasDials(puzzle)) {
    const mask = puzzle.masks[controlOf(press)];
    return isBackwards(press) ? mask.map((step) => -step) : mask;
  }
  const reaches = reach(puzzle, press);
  return puzzle.cells.map((state, cell) => Number(state !== HOLE && reaches(cell)));
}

/**
 * The kind of cell that must be pressed next: `lit`, `unlit`, or nothing if any will do.
 * @param {Puzzle} puzzle
 */
export function wanted({ mode, first }) {
  if (mode === "alternate") return first;
  return mode === "free" ? "" : mode;
}

/**
 * The first dial that a press would push past an end stop, or −1.
 * @param {Dials} dials
 * @param {Press} press
 */
export function jammedDial(dials, press) {
  if (dials.mode !== "bounded") return -1;
  const positions = steps(dials, press).map((step, dial) => dials.cells[dial] + step);
  return positions.findIndex((position) => position < 0 || position >= dials.states);
}

/**
 * @param {Puzzle} puzzle
 * @param {Press} press
 */
export function mayPress(puzzle, press) {
  if (hasDials(puzzle)) {
    const exists = controlOf(press) < puzzle.masks.length && (puzzle.reversible || !isBackwards(press));
    return Boolean(exists) && jammedDial(puzzle, press) < 0;
  }
  const state = puzzle.cells[press] ?? HOLE;
  if (state === HOLE || puzzle.locked?.includes(press)) return false;
  return wanted(puzzle) === "" || wanted(puzzle) === (state > 0 ? "lit" : "unlit");
}

/**
 * @param {Puzzle} puzzle
 * @param {Press} press
 * @returns {Puzzle}
 */
export function afterPress(puzzle, press) {
  const moved = steps(puzzle, press);
  const cells = puzzle.cells.map((state, cell) =>
    state === HOLE ? HOLE : remainder(state + moved[cell], sizeOf(puzzle, cell)),
  );
  if (puzzle.mode !== "alternate") return { ...puzzle, cells };
  return { ...puzzle, cells, first: puzzle.cells[press] > 0 ? "unlit" : "lit" };
}

/**
 * @param {Puzzle} puzzle
 * @param {Press[]} presses
 */
export const afterPresses = (puzzle, presses) => presses.reduce(afterPress, puzzle);
