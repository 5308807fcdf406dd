// Figures as the page prints them.

const SHORT = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  const figure = count < 10_000 ? String(count) : COMPACT.format(count);
  if (count === 1) return `${figure} ${noun}`;
  return `${figure} ${noun}${noun.endsWith("s") ? "es" : "s"}`;
}

/** @param {number} micros */
export function duration(micros) {
  if (micros >= 1e6) return `${SHORT.format(micros / 1e6)} s`;
  if (micros >= 1e3) return `${SHORT.format(micros / 1e3)} ms`;
  if (micros >= 1) return `${SHORT.format(micros)} µs`;
  return `${SHORT.format(micros * 1e3)} ns`;
}

/** @param {number} side */
export const square = (side) => `${side}×${side}`;
