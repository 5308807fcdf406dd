// Draws one dial: as a round face with a needle, as a lever, or as a plate that slides between end stops.
//
// Each has marks for its positions, a larger one for the goal, and a part of the class `moving`, which the style
// sheet places by the variable `--at`.

import { setVariables, svg } from "../../common/dom.js";
import { range } from "../../common/numbers.js";
import { kindOf } from "../../puzzle/dials.js";
import { goalOf, sizeOf } from "../../puzzle/puzzle.js";

/** @typedef {import("../../puzzle/puzzle.js").Dials} Dials */

/** Each drawing is 40 wide, and has its centre at 0, 0. */
const HEIGHTS = { dial: 40, lever: 48, plate: 64 };
const MARK_RADIUS = 16.5;
/** A dial with more positions has a mark for only some of them. */
const MOST_MARKS = 24;
const LEVER_REACH = 17;
const PLATE_REACH = 25;

/**
 * Where a position is: in degrees for a dial, and else below the centre.
 * @param {Dials} dials
 * @param {number} dial
 * @param {number} position
 */
function placeOf(dials, dial, position) {
  if (kindOf(dials) === "dial") return (360 * position) / sizeOf(dials, dial);
  const reach = kindOf(dials) === "lever" ? LEVER_REACH : PLATE_REACH;
  return reach * (1 - (2 * position) / (dials.states - 1));
}

/**
 * @param {Dials} dials
 * @param {number} dial
 */
export function gauge(dials, dial) {
  const kind = kindOf(dials);
  const size = sizeOf(dials, dial);
  const stride = Math.ceil(size / MOST_MARKS);
  const marked = range(0, size - 1).filter((position) => position % stride === 0 || position === goalOf(dials, dial));
  const marks = marked.map((position) => mark(dials, dial, position));
  const frame = { class: kind, viewBox: `-20 ${-HEIGHTS[kind] / 2} 40 ${HEIGHTS[kind]}`, "aria-hidden": "true" };
  if (kind === "dial") {
    const needle = svg("g", { class: "moving" }, svg("path", { d: "M0 -13 4 0 A4 4 0 0 1 -4 0Z" }));
    return svg("svg", frame, svg("circle", { class: "back", r: 20 }), ...marks, needle);
  }
  const top = -HEIGHTS[kind] / 2;
  const back = svg("rect", { class: "back", x: -18, y: top, width: 36, height: HEIGHTS[kind], rx: 6 });
  const slot = svg("rect", { class: "slot", x: -2, y: top + 4, width: 4, height: HEIGHTS[kind] - 8, rx: 2 });
  if (kind === "plate") {
    const plate = svg("rect", { class: "moving", x: -9, y: -3, width: 18, height: 6, rx: 2 });
    return svg("svg", frame, back, slot, ...marks, plate);
  }
  const handle = svg("rect", { class: "moving handle", x: -1.5, y: 0, width: 3, height: 1 });
  return svg("svg", frame, back, slot, ...marks, handle, svg("circle", { class: "moving", r: 6 }));
}

/**
 * @param {Dials} dials
 * @param {number} dial
 * @param {number} position
 */
function mark(dials, dial, position) {
  const isGoal = position === goalOf(dials, dial);
  const look = { class: isGoal ? "mark goal" : "mark", r: isGoal ? 2.4 : 1.2 };
  const place = placeOf(dials, dial, position);
  if (kindOf(dials) === "dial") return svg("circle", { ...look, cy: -MARK_RADIUS, transform: `rotate(${place})` });
  return svg("circle", { ...look, cx: -13, cy: place });
}

/**
 * Moves the gauge in `holder` to its dial's position.
 * @param {HTMLElement} holder
 * @param {Dials} dials
 * @param {number} dial
 */
export function point(holder, dials, dial) {
  let at = placeOf(dials, dial, dials.cells[dial]);
  if (kindOf(dials) === "dial") {
    // A needle takes the shorter way round, so whole turns are added up.
    const before = Number(holder.style.getPropertyValue("--at") || at);
    at += 360 * Math.round((before - at) / 360);
  }
  setVariables(holder, { at });
}
