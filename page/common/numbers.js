// Lists of numbers.

/**
 * The whole numbers from `first` to `last`.
 * @param {number} first
 * @param {number} last
 */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/**
 * The remainder that is never negative, as that of `%` may be.
 * @param {number} number
 * @param {number} modulus
 */
export const remainder = (number, modulus) => ((number % modulus) + modulus) % modulus;

/** @param {number[]} figures */
export function median(figures) {
  const sorted = figures.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}
