// Every wait for the service. It shows once it is long, can be cancelled, and after a failure can be tried again.
//
// Each errand belongs to a scope. When that ends, so does the errand, and its notice goes with it.

import { element, make, makeButton } from "../common/dom.js";
import { Failure } from "./api.js";
import { explain } from "./trouble.js";

/**
 * @typedef {(text: string, done?: number) => void} Say Tells how far an errand is, from 0 to 1 if that is known.
 * @typedef {(signal: AbortSignal, say: Say) => Promise<unknown>} Action
 * @typedef {"idle" | "running" | "failed" | "cancelled"} State
 */

/** A shorter wait would only flicker. */
const QUIET_MS = 250;
/** After so long with no news, the service seems to be busy. A solve that is running sends some every 5 s. */
const USUAL_PATIENCE_MS = 6000;

/** Tells by `change` of each errand that starts or ends, and by `locked` of a key that is refused. */
export const errands = new EventTarget();

/**
 * The errands that failed for want of a key, and still stand so.
 * @type {Set<Errand>}
 */
const lockedOut = new Set();

export function retryLockedOut() {
  for (const errand of [...lockedOut]) errand.retry();
}

/** One kind of work, of which only the newest counts. */
export class Errand {
  /** @type {State} */
  state = "idle";
  retry = () => {};
  /** Whether the player is waiting for it. Only then does a failure scroll into view. */
  isAwaited = true;
  #scope;
  #controller = new AbortController();
  #text = make("span", "");
  #bar = make("progress", "");
  #button = makeButton("", () => (this.state === "running" ? this.#end("cancelled", "Cancelled.") : this.retry()));
  #notice = make("div", "notice", this.#text, this.#bar, this.#button);

  /**
   * @param {string} host The element that shows it.
   * @param {import("../model/scope.js").Scope} scope
   */
  constructor(host, scope) {
    this.#scope = scope;
    this.#notice.hidden = true;
    this.#text.role = "status";
    this.#bar.ariaLabel = "Progress";
    element(host).append(this.#notice);
  }

  /** Ends it with no word. */
  drop = () => {
    if (this.state !== "idle") this.#end("idle", "");
  };

  /**
   * @param {string} label
   * @param {Action} action
   * @param {number} patienceMs How long it may go with no news, before it says that it is still waiting.
   */
  async run(label, action, patienceMs = USUAL_PATIENCE_MS) {
    this.#controller.abort();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.#scope.signal.addEventListener("abort", this.drop);
    this.retry = () => this.run(label, action, patienceMs);
    this.#show("running", label);

    try {
      await action(signal, this.#keepInformed(signal, patienceMs));
      if (!signal.aborted) this.drop();
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  /**
   * Shows the notice once the wait is long, and says so if it is longer than expected.
   * @param {AbortSignal} signal
   * @param {number} patienceMs
   * @returns {Say}
   */
  #keepInformed(signal, patienceMs) {
    let lastNews = performance.now();
    const clock = setInterval(() => {
      this.#notice.hidden = false;
      const waited = performance.now() - lastNews;
      if (waited < patienceMs) return;
      this.#text.textContent = `Still waiting, after ${Math.round(waited / 1000)} s. The service seems to be busy.`;
    }, QUIET_MS);
    signal.addEventListener("abort", () => clearInterval(clock));

    return (text, done) => {
      if (signal.aborted) return;
      lastNews = performance.now();
      this.#text.textContent = text;
      if (done === undefined) this.#bar.removeAttribute("value");
      else this.#bar.value = done;
    };
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#end("failed", explain(error));
    if (this.isAwaited) this.#notice.scrollIntoView({ block: "nearest" });
    if (error instanceof Failure && error.code === "unauthorized") {
      lockedOut.add(this);
      errands.dispatchEvent(new CustomEvent("locked", { detail: explain(error) }));
    }
  }

  /**
   * @param {State} state
   * @param {string} text
   */
  #end(state, text) {
    this.#controller.abort();
    this.#show(state, text);
  }

  /**
   * @param {State} state
   * @param {string} text
   */
  #show(state, text) {
    const isRunning = state === "running";
    lockedOut.delete(this);
    this.state = state;
    this.#notice.dataset.state = state;
    // A run shows at once only in place of a notice that is there already.
    if (!isRunning) this.#notice.hidden = state === "idle";
    this.#text.textContent = text;
    this.#button.textContent = isRunning ? "Cancel" : "Try again";
    this.#bar.hidden = !isRunning;
    this.#bar.removeAttribute("value");
    errands.dispatchEvent(new Event("change"));
  }
}
