// The page's address, which is `#view?link`, and its entries in the browser's history.

export const VIEWS = ["play", "race", "analysis"];
/** Links that people have kept also call the race by this name. */
const RACE_IN_LINKS = "give-up";
/** A write that the browser has refused is tried again after this long. */
const RETRY_MS = 1000;

/** @typedef {"pushState" | "replaceState"} Entry Whether a write makes a new entry of the history. */

/**
 * A write that is still to be made.
 * @type {{entry: Entry, timer: number} | undefined}
 */
let refused;

/**
 * The view and the link that an address asks for.
 * @param {string} hash
 */
export function parse(hash) {
  const [, name, link] = /^#?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  if (name === RACE_IN_LINKS) return { view: "race", link };
  return { view: VIEWS.includes(name) ? name : "play", link };
}

/** The id of the game that the present entry of the history stands for. */
export const gameId = () => /** @type {string | undefined} */ (history.state?.game);

/**
 * Safari refuses after 100 writes in 10 s. The game goes on, and the address catches up later.
 * @param {Entry} entry
 * @param {string} hash
 * @param {string | undefined} game
 */
export function write(entry, hash, game) {
  const owed = refused?.entry === "pushState" ? "pushState" : entry;
  forgetRefused();
  try {
    history[owed]({ game }, "", hash);
  } catch {
    refused = { entry: owed, timer: setTimeout(() => write(owed, hash, game), RETRY_MS) };
  }
}

function forgetRefused() {
  clearTimeout(refused?.timer);
  refused = undefined;
}

// The write was meant for the entry that has just been left.
addEventListener("popstate", forgetRefused);
