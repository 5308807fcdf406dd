// What this tab keeps. It survives a reload too, unless the browser blocks site data or has no room.

/** @type {Map<string, unknown>} */
const inMemory = new Map();

/**
 * @param {string} name
 * @returns {unknown} `null` if there is none.
 */
export function recall(name) {
  if (inMemory.has(name)) return inMemory.get(name);
  try {
    return JSON.parse(sessionStorage.getItem(`flipflop-${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  inMemory.set(name, value);
  try {
    // If the new value does not fit, a reload must not find the old one.
    sessionStorage.removeItem(`flipflop-${name}`);
    sessionStorage.setItem(`flipflop-${name}`, JSON.stringify(value));
  } catch {
    // The copy in memory lasts until a reload.
  }
}

/**
 * Fills a form as it was last left, and keeps each change of it.
 * @param {HTMLElement} form
 */
export function keepFields(form) {
  const fields = [...form.querySelectorAll("select"), ...form.querySelectorAll("input")];
  for (const field of fields) {
    const property = field.type === "checkbox" ? "checked" : "value";
    const kept = recall(field.id);
    if (kept !== null) Reflect.set(field, property, kept);
    field.addEventListener("input", () => keep(field.id, Reflect.get(field, property)));
  }
}
