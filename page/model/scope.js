// A scope is a stretch of time in which something stays the same, such as the puzzle on show.
//
// Whatever belongs to that thing is tied to its scope: a value, a wait for the service, or an error on the screen. When
// the scope ends, the value is reset, the wait is aborted, and the error goes. So nothing can outlive its puzzle, and no
// view has to remember to clear up.

import { keep, recall } from "../common/kept.js";

export class Scope {
  #controller = new AbortController();
  /** @type {unknown} */
  #subject;

  /** It aborts when the present stretch ends. */
  get signal() {
    return this.#controller.signal;
  }

  /**
   * Ends the present stretch and begins the next, if the subject is another than before.
   * @param {unknown} subject
   */
  follow(subject) {
    if (subject === this.#subject) return;
    this.#subject = subject;
    const ending = this.#controller;
    this.#controller = new AbortController();
    ending.abort();
  }

  /**
   * A place for a value, which goes back to `initial` whenever a stretch ends.
   * @template T
   * @param {T} initial
   * @returns {{value: T}}
   */
  own(initial) {
    const scope = this;
    let held = initial;
    let setIn = this.signal;
    return {
      get value() {
        return setIn.aborted ? initial : held;
      },
      set value(value) {
        held = value;
        setIn = scope.signal;
      },
    };
  }

  /**
   * The same for a value that outlasts a reload. It belongs to the subject that it was set for, which must be a text.
   * @template T
   * @param {string} name
   * @param {T} initial
   * @returns {{value: T}}
   */
  kept(name, initial) {
    const scope = this;
    return {
      get value() {
        const held = /** @type {{subject: unknown, value: T} | null} */ (recall(name));
        return held && held.subject === scope.#subject ? held.value : initial;
      },
      set value(value) {
        keep(name, { subject: scope.#subject, value });
      },
    };
  }
}
