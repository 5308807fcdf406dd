// How the page writes the step that a control gives a dial.

/** @typedef {import("../../puzzle/puzzle.js").Dials} Dials */

/**
 * A lever that can go round is flipped by a step either way, so its steps have no direction.
 * @param {Dials} dials
 */
export const onlyFlips = ({ states, mode }) => states === 2 && mode === "free";

/**
 * @param {Dials} dials
 * @param {number} step
 * @param {string} flip What stands for a step with no direction.
 */
export function stepMark(dials, step, flip) {
  if (step === 0) return "";
  if (Math.abs(step) === 1 && onlyFlips(dials)) return flip;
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
