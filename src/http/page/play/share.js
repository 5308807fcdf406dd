// Copies the board as it stands, as a link or as a command.

import { element, on, textarea } from "../common/dom.js";
import { model, watch } from "../model/model.js";
import { query } from "../puzzle/link.js";
import { request } from "../puzzle/puzzle.js";
import { curl } from "../service/api.js";

/** The text is shown too, since only a secure origin may write to the clipboard. @param {string} text */
async function copy(text) {
  textarea("copied-text").value = text;
  element("copied").hidden = false;
  element("copied").scrollIntoView({ block: "nearest" });
  try {
    await navigator.clipboard.writeText(text);
    element("copied-note").textContent = "Copied: the board as it stands";
  } catch {
    element("copied-note").textContent = "Copy this: the board as it stands";
    textarea("copied-text").select();
  }
}

on("copy-link", "click", () => model.position && copy(new URL(`#play?${query(model.position)}`, location.href).href));
on("copy-curl", "click", () => model.position && copy(curl(request(model.position))));
watch(() => (element("copied").hidden = true));
