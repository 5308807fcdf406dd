// Gives dials another number, other sizes or more controls, and loses nothing on the way.

import { range } from "../../common/numbers.js";
import { LINKAGES, masksOf, ownDial, positionNames } from "../../puzzle/dials.js";
import { among, MAX_STATES, meantBy } from "../../puzzle/puzzle.js";
import { CutOffs } from "../cutoffs.js";
import { isOwn, OWN, ownGoalFor } from "../reshape.js";

/**
 * @typedef {import("../../puzzle/puzzle.js").Dials} Dials
 * @typedef {import("../../puzzle/puzzle.js").Meant} Meant
 *
 * @typedef {object} Change What one menu asks for.
 * @property {number} [count]
 * @property {number} [controls]
 * @property {number | typeof OWN} [states] The positions of all dials, unless each has its own.
 * @property {number[]} [sizes] Those of each.
 * @property {import("../../puzzle/puzzle.js").Alike | typeof OWN} [goal]
 */

/**
 * @param {Dials} old
 * @param {Change} change
 * @returns {Dials}
 */
export function reshaped(old, change) {
  const cutOffs = new CutOffs();
  noteAll(old, cutOffs);

  const hasOwnSizes = isOwn(change.states, old.sizes !== undefined);
  const sizes = change.sizes ?? sizesFor(old, change, hasOwnSizes, cutOffs);
  const states = Math.max(...sizes);
  const symbols = cutOffs.recall(`names ${states}`, positionNames(states));
  const cells = sizes.map((size, dial) => cutOffs.recall(`position ${dial}`, 0, (at) => Math.min(at, size - 1)));

  const alike = alikeGoalFor(change, sizes, cutOffs);
  const hasOwnGoal = isOwn(change.goal, Array.isArray(old.goal));
  const goal = hasOwnGoal ? sizes.map((size, dial) => ownGoalFor(dial, size, alike, cutOffs)) : alike;

  const controls = change.controls ?? old.masks.length;
  const masks = shapedMasks(old, change, cutOffs) ?? ownMasks(controls, sizes, cutOffs);

  cutOffs.keep();
  return {
    ...old,
    lengths: [cells.length],
    cells,
    states,
    sizes: hasOwnSizes ? sizes : undefined,
    symbols,
    goal,
    masks,
  };
}

/**
 * @param {Dials} old
 * @param {CutOffs} cutOffs
 */
function noteAll(old, cutOffs) {
  for (const [dial, position] of old.cells.entries()) {
    cutOffs.note(`position ${dial}`, position);
    if (old.sizes) cutOffs.note(`size ${dial}`, old.sizes[dial]);
    if (Array.isArray(old.goal)) cutOffs.note(`goal ${dial}`, old.goal[dial]);
    for (const [control, mask] of old.masks.entries()) cutOffs.note(`link ${control} ${dial}`, mask[dial]);
  }
  for (const control of old.masks.keys()) cutOffs.note(`control ${control}`, true);
  if (!Array.isArray(old.goal)) cutOffs.note("goal", old.goal, meantBy(old, old.goal));
  if (old.symbols) cutOffs.note(`names ${old.states}`, old.symbols);
}

/**
 * How many positions each dial has.
 * @param {Dials} old
 * @param {Change} change
 * @param {boolean} hasOwnSizes
 * @param {CutOffs} cutOffs
 */
function sizesFor(old, { count = old.cells.length, states }, hasOwnSizes, cutOffs) {
  const common = typeof states === "number" ? states : old.states;
  return range(0, count - 1).map((dial) => (hasOwnSizes ? cutOffs.recall(`size ${dial}`, common) : common));
}

/**
 * The goal for all dials alike, which the smallest must have too.
 * @param {Change} change
 * @param {number[]} sizes
 * @param {CutOffs} cutOffs
 */
function alikeGoalFor({ goal }, sizes, cutOffs) {
  if (goal !== undefined && goal !== OWN) return goal;
  const fewest = Math.min(...sizes);
  const areAlike = fewest === Math.max(...sizes);
  /** @param {Meant} meant */
  const fit = (meant) => (meant === "any" && !areAlike ? 0 : among(meant, fewest));
  return cutOffs.recallAs("goal", /** @type {Meant} */ (0), fit);
}

/**
 * Controls that are still as the page made them grow and shrink with the dials. Those of the player never do.
 * @param {Dials} old
 * @param {Change} change
 * @param {CutOffs} cutOffs
 */
function shapedMasks(old, { count }, cutOffs) {
  if (count === undefined) return undefined;
  const oldMasks = JSON.stringify(old.masks);
  const fits = (/** @type {number} */ at) => JSON.stringify(masksOf(LINKAGES[at], old.cells.length)) === oldMasks;
  const fitting = [...LINKAGES.keys()].filter(fits);
  // With very few dials several are alike, and only the one that it had before may be taken.
  if (fitting.length === 1) cutOffs.note("linkage", fitting[0]);
  const linkage = cutOffs.recall("linkage", -1);
  return fitting.includes(linkage) ? masksOf(LINKAGES[linkage], count) : undefined;
}

/**
 * No control moves a new dial, and a new control moves just its own.
 * @param {number} controls
 * @param {number[]} sizes
 * @param {CutOffs} cutOffs
 */
function ownMasks(controls, sizes, cutOffs) {
  const areSmall = Math.max(...sizes) <= MAX_STATES;
  return range(0, controls - 1).map((control) =>
    sizes.map((size, dial) => {
      const isNew = !cutOffs.recall(`control ${control}`, false);
      // The service takes long steps only on large dials.
      const fit = (/** @type {number} */ step) => (areSmall && Math.abs(step) >= MAX_STATES ? step % size : step);
      return cutOffs.recall(`link ${control} ${dial}`, isNew ? ownDial(control, dial) : 0, fit);
    }),
  );
}
