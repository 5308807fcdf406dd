// How the page writes the step that a control gives a dial.

import { kindOf } from "../../puzzle/dials.js";

/** @typedef {import("../../puzzle/puzzle.js").Dials} Dials */

/**
 * A lever that can go round is flipped by a step either way, so its steps have no direction.
 * @param {Dials} dials
 */
export const onlyFlips = ({ states, mode }) => states === 2 && mode === "free";

/**
 * @param {Dials} dials
 * @param {number} step
 */
export function stepMark(dials, step) {
  if (step === 0) return "";
  if (Math.abs(step) === 1 && onlyFlips(dials)) return "●";
  const sign = step > 0 ? "+" : "−";
  return Math.abs(step) === 1 ? sign : `${sign}${Math.abs(step)}`;
}

/**
 * @param {Dials} dials
 * @param {number} step
 */
export function stepInWords(dials, step) {
  if (step === 0) return "not moved";
  if (Math.abs(step) === 1 && onlyFlips(dials)) return "flipped";
  return `${Math.abs(step)} ${step > 0 ? "forwards" : "backwards"}`;
}

/**
 * What a control does, with a line for each size of step. An example is "dials 1, 3: −2".
 * @param {Dials} dials
 * @param {number[]} mask
 */
export function captionOf(dials, mask) {
  const stepOf = (/** @type {number} */ step) => (onlyFlips(dials) ? Math.abs(step % 2) : step);
  const steps = mask.map(stepOf);
  return [...new Set(steps)]
    .filter((step) => step !== 0)
    .map((step) => {
      const moved = [...steps.keys()].filter((dial) => steps[dial] === step).map((dial) => dial + 1);
      if (onlyFlips(dials)) return `flips ${moved.join(", ")}`;
      const kind = `${kindOf(dials)}${moved.length > 1 ? "s" : ""}`;
      return `${kind} ${moved.join(", ")}: ${step > 0 ? "+" : "−"}${Math.abs(step)}`;
    });
}
