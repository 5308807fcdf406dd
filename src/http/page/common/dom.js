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

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** The whole numbers from `first` to `last`. @param {number} first @param {number} last */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** @param {string} id @param {"click" | "change" | "submit"} type @param {() => unknown} action */
export function on(id, type, action) {
  element(id).addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    action();
  });
}

/** What this tab keeps over a reload. Should its storage be full, the page goes on without. */
export const kept = {
  /** @param {string} name @returns {unknown} */
  get: (name) => JSON.parse(sessionStorage.getItem(`flipflop-${name}`) ?? "null"),
  /** @param {string} name @param {unknown} value */
  set(name, value) {
    try {
      sessionStorage.setItem(`flipflop-${name}`, JSON.stringify(value));
    } catch {
      sessionStorage.removeItem(`flipflop-${name}`);
    }
  },
};
