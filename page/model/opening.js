// Opens what the address asks for. Whatever goes wrong, a link stays in the address.

import { dealt } from "../play/dealer.js";
import { fromLink } from "../puzzle/reading.js";
import { Errand } from "../service/errand.js";
import { parse } from "./address.js";
import { begin, followAddress, scopes } from "./model.js";

const opening = new Errand("notices", scopes.game);

export function open() {
  if (followAddress()) return;
  const { link } = parse(location.hash);
  opening.run(link ? "Opening the link…" : "Dealing a board…", async (signal) => {
    const play = link ? await fromLink(link, signal) : { puzzle: await dealt(signal), presses: [] };
    begin(play, "replaceState");
  });
}

addEventListener("popstate", open);
