// Small helpers for the document. Text only ever enters it as text nodes.

/**
 * Makes a function that finds an element of this kind by its id.
 * @template {HTMLElement} T
 * @param {new () => T} kind
 * @returns {(id: string) => T}
 */
function finder(kind) {
  return (id) => {
    const found = document.getElementById(id);
    if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}.`);
    return found;
  };
}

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
 * A button that submits no form.
 * @param {string} className
 * @param {() => void} onClick
 * @param {...(Node | string)} children
 */
export function makeButton(className, onClick, ...children) {
  const made = make("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Gives an element new children only if they would have another `shape` than those that it has. So the focus and the
 * transitions survive a change of their contents.
 * @param {HTMLElement} parent
 * @param {unknown} shape
 * @param {() => Node[]} build
 */
export function rebuild(parent, shape, build) {
  const text = JSON.stringify(shape);
  if (parent.dataset.shape === text) return;
  parent.dataset.shape = text;
  parent.replaceChildren(...build());
}

/**
 * Gives a menu its options.
 * @template {string | number} T
 * @param {HTMLSelectElement} menu
 * @param {readonly T[]} values
 * @param {T} chosen
 * @param {(value: T) => string} label
 */
export function fill(menu, values, chosen, label = String) {
  const labels = values.map((value) => label(value));
  rebuild(menu, [values, labels], () => values.map((value, at) => new Option(labels[at], String(value))));
  menu.value = String(values.includes(chosen) ? chosen : values[0]);
}

/**
 * Sets an element's CSS variables.
 * @param {HTMLElement | SVGElement} styled
 * @param {Record<string, number>} variables
 */
export function setVariables(styled, variables) {
  for (const [name, value] of Object.entries(variables)) styled.style.setProperty(`--${name}`, String(value));
}

/**
 * @param {string} id
 * @param {"click" | "change" | "input" | "submit"} type
 * @param {() => unknown} action
 */
export function on(id, type, action) {
  element(id).addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    action();
  });
}

/**
 * Has the browser download a file.
 * @param {string} name
 * @param {Blob} contents
 */
export function save(name, contents) {
  const link = make("a", "");
  link.href = URL.createObjectURL(contents);
  link.download = name;
  link.click();
  // Safari may begin to read it only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
