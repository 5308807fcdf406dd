// Starts Swagger UI on this service's spec.

/** @type {(options: object) => void} */
const start = Reflect.get(window, "SwaggerUIBundle");

start({
  url: new URL("openapi.json", location.href).href,
  dom_id: "#docs",
  validatorUrl: null,
  deepLinking: true,
  tryItOutEnabled: true,
});

export {};
