// Starts the page, and shows the view that the model names.

import "./analysis/analysis.js";
import "./service/key.js";
import "./play/play.js";
import "./race/race.js";
import "./play/share.js";
import { element } from "./common/dom.js";
import { address, go, model, VIEWS, watch } from "./model/model.js";
import { open } from "./model/opening.js";

for (const view of VIEWS) {
  const link = element(`to-${view}`);
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(view);
  });
  watch(() => {
    element(`view-${view}`).hidden = view !== model.view;
    link.ariaCurrent = view === model.view ? "page" : null;
    link.setAttribute("href", address(view));
  });
}
open();
