// Copies the puzzle as a link or as a command.

import { curl } from "./api.js";
import { element, on, textarea } from "./dom.js";
import { current, events } from "./play.js";
import { request } from "./puzzle.js";

/** The text is shown too, since only a secure origin may write to the clipboard. @param {string} text */
async function copy(text) {
  textarea("copied-text").value = text;
  element("copied").hidden = false;
  try {
    await navigator.clipboard.writeText(text);
    element("copied-note").textContent = "Copied";
  } catch {
    element("copied-note").textContent = "Copy this";
    textarea("copied-text").select();
  }
}

on("copy-link", ["click"], () => copy(location.href));
on("copy-curl", ["click"], () => {
  const now = current();
  return now && copy(curl(request(now)));
});
events.addEventListener("begin", () => (element("copied").hidden = true));
