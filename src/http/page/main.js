// Starts the page, and shows the view that the model names.

import "./analysis.js";
import "./key.js";
import "./play.js";
import "./race.js";
import "./share.js";
import { element } from "./dom.js";
import { address, go, model, VIEWS, watch } from "./model.js";
import { open } from "./opening.js";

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
