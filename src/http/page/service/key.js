// The dialog for the service's API key.

import { dialog, element, input, on } from "../common/dom.js";
import { key } from "./api.js";
import { errands, retryFailed } from "./errand.js";

/** @param {string} reason */
function ask(reason) {
  element("key-reason").textContent = reason;
  if (dialog("key-dialog").open) return;
  input("key").value = key.get();
  dialog("key-dialog").showModal();
}

errands.addEventListener("locked", (event) => event instanceof CustomEvent && ask(event.detail));
on("key-open", "click", () => ask(""));
on("key-cancel", "click", () => dialog("key-dialog").close());
on("key-form", "submit", () => {
  key.set(input("key").value.trim());
  dialog("key-dialog").close();
  retryFailed();
});
