// Nothing is lost, and trouble is told plainly.

import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import {
  audit,
  board,
  calls,
  cell,
  click,
  lit,
  minimum,
  open,
  own,
  retry,
  shows,
  site,
  trouble,
  visit,
} from "./visit.js";

const LINK = "#play?board=101100/011010/110011/001101/100110/010011&game=lights_out&goal=on";
const standing = async (page) => [await lit(page), await page.textContent("#moves")];
const busy = (route) =>
  route.fulfill({
    status: 503,
    contentType: "application/problem+json",
    json: { code: "overloaded", detail: "It has as many jobs as it can take (--queue)." },
  });

visit("reload, Back and the menus keep the position and the moves", LINK, async (page) => {
  await minimum(page);
  for (const at of [0, 7]) await cell(page, at).click();
  const kept = await standing(page);
  await page.selectOption("#deal-game", "FlipFlop");
  await page.selectOption("#deal-size", "4");
  assert.deepEqual(await standing(page), kept);
  await click(page, "New Board");
  await page.waitForURL(/flipflop&/);
  await page.goBack();
  assert.deepEqual(await standing(page), kept);
  await page.reload();
  assert.deepEqual(await standing(page), kept);

  await open(page, "Race");
  await open(page, "Play");
  await cell(page, 20).click();
  const later = await standing(page);
  await page.goBack();
  // A reload that overtakes the page's own update of its address would open the old one.
  await page.waitForURL(/#race.*presses=0\.7\.20$/);
  const races = calls(page, "compare");
  await page.reload();
  await page.waitForSelector(".racer");
  assert.equal(races.at(-1).board.join(""), later[0]);
  await page.goBack();
  assert.deepEqual(await standing(page), later);
});

const MARKUP = "<img/src=x/onerror=alert(1)>";
for (const link of [
  "board=<img>",
  `board=01/10&goal=${MARKUP}`,
  `board=01/10&game=${MARKUP}`,
  `board=01/10&${MARKUP}`,
]) {
  visit(
    `a typo stays in the address, and stays text, in ${link}`,
    `#play?${link}`,
    async (page) => {
      await trouble(page, "<");
      assert.equal(await page.locator("main img").count(), 0);
      assert.equal(decodeURIComponent(page.url()), `${site.url}#play?${link}`);
      await click(page, "New Board");
      await minimum(page);
      await page.goBack();
      await trouble(page, "<");
    },
    { refusals: ["422"] },
  );
}

visit(
  "a link survives a failed request, and Race again opens it",
  LINK.replace("play", "give-up"),
  async (page) => {
    await trouble(page, "The service is too busy just now.");
    assert.ok(page.url().endsWith(LINK.slice(5)));
    await page.unroute("**/check*");
    await click(page, "Race again");
    await page.waitForSelector(".racer");
  },
  { refusals: ["503"], before: (page) => page.route("**/check*", busy) },
);

visit(
  "a solve can be cancelled, and tried again after a lost network",
  LINK,
  async (page) => {
    await page.locator(".notice:visible").getByRole("button", { name: "Cancel" }).click();
    assert.equal(await page.textContent("#minimum"), "Unknown");
    await page.unroute("**/solve");
    await page.context().setOffline(true);
    await retry(page);
    await trouble(page, "You are offline");
    assert.equal(await page.textContent("#minimum"), "Unknown");
    await audit(page);
    await page.context().setOffline(false);
    await retry(page);
    assert.equal(await minimum(page), 18);
  },
  { refusals: ["ERR_INTERNET_DISCONNECTED"], before: (page) => page.route("**/solve", () => {}) },
);

visit(
  "a race that waits says so",
  LINK.replace("play", "give-up"),
  async (page) => {
    await shows(page, ".notice", "The service seems to be busy");
    await page.locator(".notice:visible").getByRole("button", { name: "Cancel" }).click();
    await shows(page, ".notice", "Cancelled");
  },
  { before: (page) => page.route("**/compare", () => {}) },
);

visit(
  "SIGTERM during a race is told, and so is the stopped service",
  LINK,
  async (page, { service }) => {
    await minimum(page);
    await open(page, "Race");
    await page.getByLabel("Time limit").selectOption("30 s");
    while (!(await (await fetch(`${service.url}metrics`)).text()).includes("flipflop_jobs_running 1"));
    await page.waitForTimeout(700);
    service.stop("SIGTERM");
    await trouble(page, "The service is being stopped");
    await page.waitForTimeout(1000);
    await retry(page);
    await trouble(page, "The service cannot be reached");
    await open(page, "Play");
    assert.equal((await board(page)).length, 36);
  },
  { refusals: ["503", "502"], start: own("--grace-ms", "600") },
);

visit(
  "a wrong key is named and cleared, and the right one goes on",
  "#play?board=00/00",
  async (page) => {
    await shows(page, "#key-reason", "This service needs a key");
    await page.getByLabel(/^API key, if/).fill("wrong");
    await click(page, "Save");
    await shows(page, "dialog[open] #key-reason", "did not accept that key");
    await audit(page);
    await page.keyboard.type("secret");
    await click(page, "Save");
    assert.equal(await minimum(page), 4);
    await click(page, "Copy as curl");
    assert.match(await page.inputValue("#copied-text"), /Bearer \$FLIPFLOP_API_KEY/);
  },
  { refusals: ["401"], start: own("--api-key", "secret") },
);

test("nginx answers an oversized body with a problem document", async () => {
  const sent = request(`${site.url}v1/solve`, { method: "POST", headers: { "content-length": 40 << 20 } });
  sent.flushHeaders();
  const [answer] = await once(sent, "response");
  assert.deepEqual(
    [answer.statusCode, answer.headers["content-type"], (await json(answer)).code],
    [413, "application/problem+json", "body_too_large"],
  );
  sent.destroy();
});

visit(
  "a wrong key is called wrong when it is saved, though nothing waits for it",
  "#play?board=00/00",
  async (page) => {
    await page.getByLabel(/^API key, if/).fill("secret");
    await click(page, "Save");
    await minimum(page);
    await click(page, "Key");
    await page.keyboard.type("wrong");
    await click(page, "Save");
    await shows(page, "dialog[open] #key-reason", "did not accept that key");
    await click(page, "Cancel");
    await click(page, "New Board");
    await page.waitForURL((url) => !url.hash.includes("board=00/00"));
  },
  { refusals: ["401"], start: own("--api-key", "secret") },
);
