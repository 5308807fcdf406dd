// Makes an unsolvable board solvable, by the least change that will do.

import { button, on } from "../common/dom.js";
import { counted } from "../common/words.js";
import { model, replace, scopes } from "../model/model.js";
import { hasDials } from "../puzzle/puzzle.js";
import { fromRows, toRequest } from "../puzzle/request.js";
import { post } from "../service/api.js";
import { Errand } from "../service/errand.js";
import * as advice from "./advice.js";
import { hasDraft, remark } from "./state.js";

/** @typedef {import("../puzzle/puzzle.js").Puzzle} Puzzle */

const repairing = new Errand("play-notices", scopes.position);

/**
 * Dials are copied from a game, so a repair would only make them another puzzle.
 * @param {Puzzle} puzzle
 */
export function showRepair(puzzle) {
  const best = advice.fromStart();
  button("nearest").hidden = best?.status !== "unsolvable" || hasDials(puzzle) || hasDraft();
  const isOnlyTheOrder = puzzle.mode !== "free" && !best?.certificate && puzzle.goal !== "any";
  button("nearest").textContent = isOnlyTheOrder ? "Let any cell be pressed" : "Use the nearest solvable board";
}

/**
 * The service finds the nearest board only in the mode `free`. If the board is solvable there, the mode is to blame.
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 */
async function repair(puzzle, signal) {
  const free = { ...puzzle, mode: "free", first: "" };
  const { status, nearest } = await post("solve", { ...toRequest(free), nearest: true }, signal);
  if (status === "optimal" || status === "feasible") {
    replace(free);
    remark({ text: "Any cell may now be pressed, which makes it solvable. Undo takes that back." });
    return;
  }
  if (!nearest) throw new Error("The service found no such board in the time that it has.");

  const { cells } = fromRows(nearest.board, puzzle.symbols);
  replace({ ...puzzle, cells });
  const changed = `Changing ${counted(nearest.changes, "cell")}, marked ✎,`;
  const gain = puzzle.mode === "free" ? "made it solvable" : "lets some presses reach the goal";
  const fewest = nearest.status === "optimal" ? ", and no fewer would" : "";
  const values = cells.map((state, cell) => Number(state !== puzzle.cells[cell]));
  remark({ text: `${changed} ${gain}${fewest}. Undo takes that back.`, marks: { kind: "changed", values } });
}

on("nearest", "click", () => {
  const now = model.position;
  if (now) repairing.run("Looking for the nearest solvable board…", (signal) => repair({ ...now, first: "" }, signal));
});
