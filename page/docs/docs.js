// Starts Swagger UI on this service's spec.

/** @type {(options: object) => void} */
const start = Reflect.get(window, "SwaggerUIBundle");

const dark = matchMedia("(prefers-color-scheme: dark)");
const follow = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", follow);
follow();

start({
  url: new URL("openapi.json", location.href).href,
  dom_id: "#docs",
  validatorUrl: null,
  deepLinking: true,
  tryItOutEnabled: true,
});

export {};
