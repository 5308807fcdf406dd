// The chart of growth: median time against the board's size, on a log scale.
//
// Places are percentages, so that the chart fills any width and its text keeps its size.

import { ALGORITHMS, atALimit } from "../common/algorithms.js";
import { make, svg } from "../common/dom.js";
import { range } from "../common/numbers.js";
import { counted, duration, square } from "../common/words.js";
import { timeInWords } from "./charts.js";
import { GROWTH_SIDES, LIMIT_MS } from "./run.js";

/**
 * @typedef {import("../service/api.js").Growth} Growth
 * @typedef {{name: string, side: number, micros: number, isCut: boolean}} Point
 */

const FIRST_SIDE = GROWTH_SIDES[0];
const LAST_SIDE = GROWTH_SIDES[GROWTH_SIDES.length - 1];
/** The powers of ten, in microseconds, at the bottom and at the top. */
const LOW = -1;
const HIGH = 6;
/** The percentage of the width that is left free at each end. */
const MARGIN = 4;
const EXACT = "Exact solver";
const NAMES = [...Object.values(ALGORITHMS).map(({ name }) => name), EXACT];

/** @param {number} side */
const across = (side) => `${MARGIN + ((100 - 2 * MARGIN) * (side - FIRST_SIDE)) / (LAST_SIDE - FIRST_SIDE)}%`;

/** @param {number} micros */
function down(micros) {
  const power = Math.min(HIGH, Math.max(LOW, Math.log10(micros)));
  return `${(100 * (HIGH - power)) / (HIGH - LOW)}%`;
}

/**
 * @param {Growth} size
 * @returns {Point[]}
 */
function pointsOf({ side, count, summary, exact_us }) {
  const points = summary.map((own) => ({
    name: ALGORITHMS[own.algorithm].name,
    side,
    micros: own.median_us,
    isCut: 2 * atALimit(own) >= count,
  }));
  return [...points, { name: EXACT, side, micros: exact_us, isCut: false }];
}

/** The rules, their labels, and the line of the limit. */
function frame() {
  /** @type {(micros: number, kind: string) => SVGElement} */
  const level = (micros, kind) => svg("line", { class: kind, x1: 0, x2: "100%", y1: down(micros), y2: down(micros) });
  const parts = [];
  for (const power of range(LOW, HIGH)) {
    const micros = 10 ** power;
    parts.push(level(micros, "rule"), svg("text", { class: "tick", x: -6, y: down(micros) }, duration(micros)));
  }
  for (const side of GROWTH_SIDES) {
    parts.push(svg("text", { class: "side", x: across(side), y: "100%", dy: 16 }, String(side)));
  }
  return [...parts, level(LIMIT_MS * 1000, "bound")];
}

/**
 * @param {Point[]} points
 * @param {number} index Its place among the `NAMES`.
 */
function series(points, index) {
  const group = svg("g", { class: `series series-${index}` });
  // Lines that a limit cuts short all end at the limit. Each has a ring of its own size, so that none hides another.
  const ringRadius = 4 + 2.5 * index;
  let from = points[0];
  for (const point of points) {
    const x = across(point.side);
    const y = down(point.micros);
    const title = svg("title", {}, `${point.name}, ${square(point.side)}: ${timeInWords(point)}`);
    const look = point.isCut ? { class: "cut", r: ringRadius } : { class: "whole", r: 3.5 };
    group.append(svg("line", { x1: across(from.side), y1: down(from.micros), x2: x, y2: y }));
    group.append(svg("circle", { ...look, cx: x, cy: y }, title));
    from = point;
  }
  return group;
}

function legend() {
  const entries = NAMES.map((name, index) => {
    const line = svg("line", { x1: 0, x2: 24, y1: 5, y2: 5 });
    return make("span", "", svg("svg", { class: `series series-${index}`, "aria-hidden": "true" }, line), name);
  });
  return make("div", "legend", ...entries);
}

/** @param {Growth[]} growth */
export function growthChart(growth) {
  const points = growth.flatMap(pointsOf);
  const lines = NAMES.map((name, index) => {
    const own = points.filter((point) => point.name === name);
    return series(own, index);
  });
  const told = points.map((point) => `${point.name} at ${point.side}: ${timeInWords(point)}`);
  const plot = svg("svg", { role: "img", "aria-label": told.join("; ") }, ...frame(), ...lines);

  const title = make("h3", "", "Growth: median time by the board's side, log scale");
  const reached = GROWTH_SIDES[growth.length - 1];
  if (reached < LAST_SIDE) title.append(" ", make("span", "tag limit", `Unfinished: only up to ${square(reached)}`));
  const note = `${counted(growth[0].count, "board")} of each size. The dashed line is the limit of ${LIMIT_MS} ms of CPU time, and a ring marks a run that a limit cut short.`;
  return make("figure", "card chart growth", title, legend(), make("div", "plot", plot), make("small", "", note));
}
