// Opens what the address asks for. Whatever goes wrong, a link stays in the address.

import { dealt } from "../play/dealer.js";
import { fromQuery } from "../puzzle/link.js";
import { Errand } from "../service/errand.js";
import { asked, begin, model, recall, watch } from "./model.js";

const opening = new Errand("notices");

export function open() {
  if (recall()) return;
  const { link } = asked();
  opening.run(link ? "Opening the link…" : "Dealing a board…", async (signal) => {
    begin(link ? await fromQuery(link, signal) : { puzzle: await dealt(signal), presses: [] }, false);
  });
}

watch(() => model.game && opening.state !== "idle" && opening.drop());
addEventListener("popstate", open);
