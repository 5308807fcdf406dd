// The dialog for the service's API key.

import { dialog, element, input, on } from "../common/dom.js";
import { key, refuses } from "./api.js";
import { errands, retryLockedOut } from "./errand.js";

/**
 * @param {string} reason
 * @param {string} shown What the field starts with.
 */
function ask(reason, shown) {
  element("key-reason").textContent = reason;
  if (dialog("key-dialog").open) return;
  input("key").value = shown;
  dialog("key-dialog").showModal();
}

errands.addEventListener("locked", (event) => {
  // A key that was refused is left out, or the next would be typed after it.
  if (event instanceof CustomEvent) ask(event.detail, "");
});
on("key-open", "click", () => {
  ask("", key.get());
  input("key").select();
});
on("key-cancel", "click", () => dialog("key-dialog").close());
on("key-form", "submit", async () => {
  const candidate = input("key").value.trim();
  if (await refuses(candidate)) {
    input("key").value = "";
    input("key").focus();
    ask(candidate ? "The service did not accept that key." : "This service needs a key.", "");
    return;
  }
  key.set(candidate);
  dialog("key-dialog").close();
  retryLockedOut();
});
