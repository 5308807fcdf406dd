// The box for a puzzle as text. What is typed there is a *draft* until the service has read it.

import { element, on, textarea } from "../common/dom.js";
import { go, model, refresh, replace, scopes, watch } from "../model/model.js";
import { hasDials } from "../puzzle/puzzle.js";
import { fromText } from "../puzzle/reading.js";
import { Errand } from "../service/errand.js";
import { forgetCutOffs } from "./cutoffs.js";
import { draft, hasDraft, remarkOnChanges } from "./state.js";

const reading = new Errand("paste", scopes.position);

/**
 * Does something with the puzzle that the player means. If a draft waits, that is it, so it is read first. If it cannot
 * be read, nothing is done.
 * @param {() => void} action
 */
export function afterDraft(action) {
  if (hasDraft()) readDraft(action);
  else action();
}

/** @param {() => void} [then] */
function readDraft(then) {
  const old = model.position;
  if (!old) return;
  // The box and its notice must be in view, should the text be refused.
  if (model.view !== "play") go("play");
  reading.run("Reading the board…", async (signal) => {
    const { puzzle, presses } = await fromText(draft.value, old, signal);
    draft.value = "";
    forgetCutOffs();
    replace(puzzle, presses);
    then?.();
    remarkOnChanges(old, ["states", "layout", "mode", "cells", "goal"]);
  });
}

/** @param {string} text */
function setDraft(text) {
  draft.value = text;
  // What was being read, or was refused, is no longer the text.
  reading.drop();
  refresh();
}

watch(() => {
  element("edit-discard").hidden = !hasDraft();
  const box = textarea("edit-text");
  if (box.value !== draft.value) box.value = draft.value;
  box.placeholder = model.position && hasDials(model.position) ? '{"board":…,"masks":…}' : "110\n101\n011";
});
on("edit-text", "input", () => setDraft(textarea("edit-text").value));
on("edit-discard", "click", () => setDraft(""));
on("paste", "submit", () => readDraft());
