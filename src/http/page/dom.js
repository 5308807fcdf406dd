// Small helpers for the document. Text only ever enters it as text nodes.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}.`);
  return found;
}

/** @template {HTMLElement} T @param {new () => T} kind @returns {(id: string) => T} */
const finder = (kind) => (id) => find(id, kind);

export const element = finder(HTMLElement);
export const button = finder(HTMLButtonElement);
export const dialog = finder(HTMLDialogElement);
export const input = finder(HTMLInputElement);
export const progress = finder(HTMLProgressElement);
export const select = finder(HTMLSelectElement);
export const textarea = finder(HTMLTextAreaElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @template {string | number} T
 * @param {string} id
 * @param {readonly T[]} values
 * @param {T} chosen
 * @param {(value: T) => string} label
 */
export function fill(id, values, chosen, label = String) {
  select(id).replaceChildren(
    ...values.map((value) => new Option(label(value), String(value), false, value === chosen)),
  );
}

/** The whole numbers from `first` to `last`. @param {number} first @param {number} last */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** Runs what the player asked for, and shows its error, if any. @param {() => unknown} action */
export async function attempt(action) {
  const banner = element("error");
  banner.hidden = true;
  try {
    await action();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    banner.textContent = error instanceof Error ? error.message : String(error);
    banner.hidden = false;
    banner.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {string} id
 * @param {("click" | "change" | "submit")[]} types
 * @param {() => unknown} action
 */
export function on(id, types, action) {
  for (const type of types) {
    element(id).addEventListener(type, (event) => {
      if (type === "submit") event.preventDefault();
      attempt(action);
    });
  }
}
