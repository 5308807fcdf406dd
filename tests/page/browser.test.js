// The page survives a browser, a proxy or a service that does not do as expected.

import assert from "node:assert/strict";
import { cell, click, lit, minimum, open, own, reaches, shows, trouble, visit } from "./visit.js";

const LINK = "board=000/000/000&game=lights_out&goal=on";

function blockSiteData() {
  Object.defineProperty(window, "sessionStorage", {
    get() {
      throw new DOMException("Access is denied.", "SecurityError");
    },
  });
}

visit(
  "with site data blocked, the key, the moves and Back all work",
  `#play?${LINK}`,
  async (page) => {
    await page.getByLabel(/^API key, if/).fill("secret");
    await click(page, "Save");
    await minimum(page);
    await cell(page, 0).click();
    await open(page, "Analysis");
    await page.locator("#analysis-rows tr").first().waitFor();
    await page.goBack();
    assert.equal(await lit(page), "110100000");
  },
  { before: (page) => page.addInitScript(blockSiteData), start: own("--api-key", "secret"), refusals: ["401"] },
);

visit("while the browser refuses to change the address, the board follows presses", `#play?${LINK}`, async (page) => {
  await minimum(page);
  await page.evaluate(() => {
    history.replaceState = () => {
      throw new DOMException("Too many calls.", "SecurityError");
    };
  });
  for (const at of [0, 8]) await cell(page, at).click();
  assert.equal(await lit(page), "110101011");
  await page.evaluate(() => delete history.replaceState);
  await reaches(page, `${LINK}&presses=0.8`);
});

for (const [status, contentType] of [
  [200, "text/html"],
  [502, "text/html"],
  [200, "application/x-ndjson"],
]) {
  visit(
    `a proxy's page as ${status} ${contentType} is told plainly`,
    `#play?${LINK}`,
    async (page) => {
      await trouble(page, "The service cannot be reached");
    },
    {
      before: (page) =>
        page.route("**/solve", (route) => route.fulfill({ status, contentType, body: "<h1>Sign in</h1>\n" })),
      refusals: ["502"],
    },
  );
}

visit(
  "an analysis that the service cuts short says so",
  "#analysis",
  async (page) => {
    await trouble(page, /This service allows an analysis too little time|more than this service allows/);
  },
  { start: own("--max-analyze-ms", "300"), refusals: ["422"] },
);

visit(
  "an analysis that waits says so",
  "#analysis",
  async (page) => {
    await shows(page, "#view-analysis .notice", "The service seems to be busy");
  },
  { before: (page) => page.route("**/analyze", () => {}) },
);

visit(
  "an error goes once the player has gone on",
  `#play?${LINK}`,
  async (page) => {
    await minimum(page);
    await page.route("**/generate", (route) => route.abort());
    await click(page, "New Board");
    await trouble(page, "cannot be reached");
    await cell(page, 0).click();
    assert.equal(await page.locator(".notice:visible").count(), 0);
  },
  { refusals: ["ERR_FAILED"] },
);
