// What the tests of the page share: one service behind nginx, one browser, and a player's gestures.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { DESKTOP, startBrowser, startPrefix, startService } from "./harness.js";

export const [service, browser] = [await startService(), await startBrowser()];
export const site = await startPrefix(service);
after(async () => {
  await browser.close();
  site.stop();
  service.stop();
});

/** A test of the page at `path`. It fails on any outside request, and on console errors but for `refusals`. */
export function visit(name, path, body, { refusals = [], start = () => site, before = () => {}, ...options } = {}) {
  test(name, async (context) => {
    const own = await start(context);
    const { url } = own;
    const page = await browser.newPage({ viewport: DESKTOP, reducedMotion: "reduce", ...options });
    const faults = [];
    const expected = (text) => refusals.some((refusal) => text.includes(refusal));
    page.on(
      "console",
      (message) => message.type() === "error" && !expected(message.text()) && faults.push(message.text()),
    );
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => request.url().startsWith(url) || /^(data|blob):/.test(request.url()) || faults.push(request.url()),
    );
    page.setDefaultTimeout(20_000);
    context.after(() => page.close());
    await before(page);
    await page.goto(url + path);
    await body(page, own);
    assert.deepEqual(faults, []);
  });
}

export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const open = (page, name) => page.getByRole("link", { name }).click();
export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
export const symbols = (cells) => cells.evaluateAll((all) => all.map((cell) => cell.dataset.symbol));
export const board = (page) => symbols(page.locator("#board .cell"));

export async function minimum(page) {
  await shows(page, "#minimum", /^\d+$/);
  return Number(await page.textContent("#minimum"));
}

export async function followMarks(page, moves, before = () => {}) {
  for (let move = 1; move <= moves; move++) {
    await before();
    await page.locator("#board [data-press]").first().click();
    await shows(page, "#moves", new RegExp(`^${move}$`));
  }
  await shows(page, "#message", `You won in ${moves} move`);
}

export async function audit(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

export const write = (page, text) => page.getByLabel("Board as text").fill(text);
export async function paste(page, text) {
  await write(page, text);
  await click(page, "Use this board");
}

/** Waits until the address has this link. */
export const reaches = (page, link) => page.waitForFunction((link) => location.hash === `#play?${link}`, link);

export const lit = async (page) => (await board(page)).map((symbol) => Number(symbol === "on")).join("");
export const cell = (page, at) => page.locator("#board .cell").nth(at);
export const trouble = (page, words) => shows(page, '.notice[data-state="failed"]', words);
export const retry = (page) =>
  page.locator(".notice:visible").getByRole("button", { name: "Try again" }).first().click();

/** Starts a service of a test's own, with nginx before it. */
export const own =
  (...flags) =>
  async (context) => {
    const service = await startService(...flags);
    const proxy = await startPrefix(service);
    context.after(() => [proxy.stop(), service.stop()]);
    return { url: proxy.url, service };
  };

/** Counts the requests to a route from now on. */
export function calls(page, route) {
  const made = [];
  page.on(
    "request",
    (request) => new URL(request.url()).pathname.endsWith(`v1/${route}`) && made.push(request.postDataJSON()),
  );
  return made;
}

/** Whether all these are wholly on the screen, with nothing over their centres. */
export const areSeen = (page, selector) =>
  page.locator(selector).evaluateAll(
    (all) =>
      all.length > 0 &&
      all.every((part) => {
        const { top, bottom, left, right } = part.getBoundingClientRect();
        const isInside = top >= -1 && left >= -1 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
        return isInside && part.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
      }),
  );
