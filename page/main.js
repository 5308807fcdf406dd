// Starts the page, and shows the view that the model names. `model/model.js` is the place to start reading.

import "./analysis/analysis.js";
import "./common/twice.js";
import "./play/play.js";
import "./race/race.js";
import "./service/key.js";
import { element } from "./common/dom.js";
import { VIEWS } from "./model/address.js";
import { addressOf, go, model, watch } from "./model/model.js";
import { open } from "./model/opening.js";
import { afterDraft } from "./play/paste.js";

for (const view of VIEWS) {
  const link = element(`to-${view}`);
  link.addEventListener("click", (event) => {
    // These keys open the link in another tab or window.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // The race takes the puzzle, so text that waits in the editor is read first.
    if (view === "race") afterDraft(() => go(view));
    else go(view);
  });
  watch(() => {
    element(`view-${view}`).hidden = view !== model.view;
    link.ariaCurrent = view === model.view ? "page" : null;
    link.setAttribute("href", addressOf(view));
  });
}
open();
