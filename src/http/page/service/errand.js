// Every wait for the service: it shows once it is long, can be cancelled, and after a failure can be tried again.

import { element, make } from "../common/dom.js";
import { Failure } from "./api.js";
import { explain } from "./trouble.js";

/** @typedef {(signal: AbortSignal, say: (text: string, done?: number) => void) => Promise<unknown>} Action */

/** A shorter wait would only flicker. */
const QUIET_MS = 250;
/** @type {Errand[]} */
const all = [];

/** Tells of each errand that starts or ends, and by `locked` of a key that is refused. */
export const errands = new EventTarget();

export const retryFailed = () =>
  Promise.all(all.filter(({ state }) => state === "failed").map((errand) => errand.retry()));

/** One kind of work, of which only the newest counts. */
export class Errand {
  /** @type {"idle" | "running" | "failed" | "cancelled"} */
  state = "idle";
  retry = async () => {};
  #controller = new AbortController();
  #text = make("span", "");
  #bar = make("progress", "");
  #button = make("button", "");
  #notice = make("div", "notice", this.#text, this.#bar, this.#button);

  /** @param {string} host The element that shows it. */
  constructor(host) {
    all.push(this);
    element(host).append(this.#notice);
    [this.#notice.hidden, this.#text.role, this.#bar.ariaLabel, this.#button.type] = [
      true,
      "status",
      "Progress",
      "button",
    ];
    this.#button.addEventListener("click", () =>
      this.state === "running" ? this.#end("cancelled", "Cancelled.") : this.retry(),
    );
  }

  /** Ends it with no word. */
  drop() {
    this.#end("idle", "");
  }

  /** @param {Errand["state"]} state @param {string} text */
  #end(state, text) {
    this.#controller.abort();
    this.#show(state, text);
  }

  /** @param {Errand["state"]} state @param {string} text */
  #show(state, text) {
    const isRunning = state === "running";
    this.state = this.#notice.dataset.state = state;
    [this.#text.textContent, this.#button.textContent] = [text, isRunning ? "Cancel" : "Try again"];
    [this.#notice.hidden, this.#bar.hidden] = [state === "idle" || (isRunning && this.#notice.hidden), !isRunning];
    this.#bar.removeAttribute("value");
    if (state === "failed") this.#notice.scrollIntoView({ block: "nearest" });
    errands.dispatchEvent(new Event("change"));
  }

  /** @param {string} label @param {Action} action */
  async run(label, action) {
    this.#controller.abort();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.retry = () => this.run(label, action);
    this.#show("running", label);
    setTimeout(() => (this.#notice.hidden &&= signal.aborted), QUIET_MS);
    try {
      await action(signal, (text, done) => {
        if (signal.aborted) return;
        this.#text.textContent = text;
        if (done === undefined) this.#bar.removeAttribute("value");
        else this.#bar.value = done;
      });
      if (!signal.aborted) this.drop();
    } catch (error) {
      if (signal.aborted) return;
      this.#end("failed", explain(error));
      if (error instanceof Failure && error.code === "unauthorized")
        errands.dispatchEvent(new CustomEvent("locked", { detail: explain(error) }));
    }
  }
}
