// Keeps the address and the page in step. The address is `#view?puzzle`.

import * as analysis from "./analysis.js";
import { key, Line } from "./api.js";
import { attempt, dialog, element, input, on } from "./dom.js";
import * as play from "./play.js";
import { fromQuery, query } from "./puzzle.js";
import * as race from "./race.js";
import "./share.js";

/** @type {Record<string, {enter?: () => unknown, leave?: () => void}>} */
const VIEWS = { play: {}, "give-up": race, analysis };
const line = new Line();
let view = "play";

/** @param {string} puzzle */
function link(puzzle) {
  for (const name of Object.keys(VIEWS)) element(`to-${name}`).setAttribute("href", `#${name}?${puzzle}`);
  history.replaceState(null, "", `#${view}?${puzzle}`);
}

async function follow() {
  const [, asked, puzzle] = /^#?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  VIEWS[view].leave?.();
  const entered = Object.hasOwn(VIEWS, asked) ? asked : "play";
  view = entered;
  for (const name of Object.keys(VIEWS)) {
    element(`view-${name}`).hidden = name !== view;
    element(`to-${name}`).ariaCurrent = name === view ? "page" : null;
  }
  const start = play.start();
  if (puzzle && (!start || puzzle !== query(start))) {
    // After a bad link, the player still gets a board beside the error.
    const linked = await fromQuery(line, puzzle).catch(async (error) => {
      if (!start && error.name !== "AbortError" && error.code !== "unauthorized") await play.deal();
      throw error;
    });
    await play.begin(linked);
  } else if (start) link(query(start));
  else await play.deal();
  if (view === entered) await VIEWS[view].enter?.();
}

play.events.addEventListener("begin", (event) => event instanceof CustomEvent && link(query(event.detail)));
addEventListener("hashchange", () => attempt(follow));

key.ask = () => {
  input("key").value = key.get();
  dialog("key-dialog").showModal();
};
on("key-open", ["click"], key.ask);
on("key-cancel", ["click"], () => dialog("key-dialog").close());
on("key-form", ["submit"], () => {
  key.set(input("key").value.trim());
  dialog("key-dialog").close();
  return follow();
});

attempt(follow);
