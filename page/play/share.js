// Copies the puzzle as a link, or as a command.

import { element, on, textarea } from "../common/dom.js";
import { model, refresh, scopes, watch } from "../model/model.js";
import { toLink } from "../puzzle/link.js";
import { isSolved } from "../puzzle/puzzle.js";
import { toRequest } from "../puzzle/request.js";
import { curl } from "../service/api.js";
import { afterDraft } from "./paste.js";
import { hasDraft } from "./state.js";

const isOnShow = scopes.position.own(false);

/** @param {(puzzle: import("../puzzle/puzzle.js").Puzzle) => string} write */
async function share(write) {
  const { game, position } = model;
  if (!game || !position) return;
  // A player who is stuck shares where they are. One who has won shares what they solved.
  const isUnderWay = game.presses.length > 0 && !isSolved(position);
  const what = isUnderWay ? "the puzzle as it stands" : "the puzzle from its start";
  const text = write(isUnderWay ? position : game.puzzle);

  textarea("copied-text").value = text;
  isOnShow.value = true;
  refresh();
  element("copied").scrollIntoView({ block: "nearest" });
  try {
    await navigator.clipboard.writeText(text);
    element("copied-note").textContent = `Copied: ${what}`;
  } catch {
    // Only a page that is served over HTTPS, or from localhost, may write to the clipboard.
    element("copied-note").textContent = `Copy this: ${what}`;
    textarea("copied-text").select();
  }
}

const shareLink = () => share((puzzle) => new URL(`#play?${toLink(puzzle)}`, location.href).href);
const shareCommand = () => share((puzzle) => curl(toRequest(puzzle)));

on("copy-link", "click", () => afterDraft(shareLink));
on("copy-curl", "click", () => afterDraft(shareCommand));
watch(() => {
  element("copied").hidden = !isOnShow.value || hasDraft();
});
