// The race, the analysis and the spec's browser, and every view on small screens.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { DESKTOP, PHONE, SMALL_PHONE } from "./harness.js";
import {
  areSeen,
  audit,
  calls,
  click,
  minimum,
  open,
  own,
  retry,
  service,
  shows,
  site,
  symbols,
  trouble,
  visit,
} from "./visit.js";

const LINK = "#play?board=101100/011010/110011/001101/100110/010011";

visit("after giving up, all four boards reach the goal", LINK, async (page) => {
  await minimum(page);
  await click(page, "Give Up");
  await click(page, "Pause");
  const done = async () => parseInt(await page.locator(".racer dd").first().textContent(), 10);
  const paused = await done();
  await click(page, "Step");
  assert.equal(await done(), paused + 1);
  await shows(page, ".racer:has-text('Backtracking')", "Greedy's moves");
  await page.getByLabel("Speed").fill("5");
  await click(page, "Resume");
  const finish = async () => {
    await page.locator(".racer .won").nth(3).waitFor();
    assert.deepEqual(await symbols(page.locator(".racer .cell")), Array(4 * 36).fill("on"));
  };
  await finish();
  await page.getByLabel("Time limit").selectOption("2 s");
  await shows(page, "#race-note", "The state cap: breadth-first search remembers");
  await page.getByLabel("Time limit").selectOption("10 s");
  await page.locator("#race-improved").check();
  await finish();
  assert.equal(await page.locator(".racer .limit").count(), 0);
});

visit("an analysis streams through nginx, and stays when it is cancelled", "#analysis", async (page) => {
  await page.locator("tbody tr").first().waitFor();
  await page.locator(".notice:visible").getByRole("button", { name: "Cancel" }).click();
  const [status, rows] = [await page.textContent("#analysis-status"), await page.locator("tbody tr").count()];
  assert.ok(rows < 30, status);
  await open(page, "Play");
  await open(page, "Analysis");
  await page.selectOption("#analysis-size", "5");
  await page.reload();
  assert.deepEqual(
    [await page.textContent("#analysis-status"), await page.locator("tbody tr").count()],
    [status, rows],
  );
});

visit("a seed gives the route's own CSV, and growth is charted from 2×2", "#analysis", async (page) => {
  await page.selectOption("#analysis-size", "4");
  await page.getByLabel("Seed").fill("7");
  await click(page, "Run");
  await shows(page, "#analysis-status", "Raced 30 boards of 4×4 from seed 7");
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download CSV")]);
  const body = JSON.stringify({ rows: 4, cols: 4, seed: 7 });
  const routes = await (
    await fetch(`${service.url}v1/analyze`, { method: "POST", headers: { accept: "text/csv" }, body })
  ).text();
  const untimed = (csv) => csv.split("\n").map((line, at) => (at ? line.split(",").toSpliced(10, 5).join() : line));
  assert.deepEqual(untimed(await readFile(await download.path(), "utf8")), untimed(routes));
  await page.locator(".growth .series-4 circle").nth(8).waitFor();
  assert.equal((await page.locator(".growth .series-2 .cut").count()) > 0, true);

  // Rings that lie in one place all show.
  const rings = await page
    .locator(".growth .cut")
    .evaluateAll((all) =>
      all.map((ring) => [ring.getAttribute("cx"), ring.getAttribute("r"), getComputedStyle(ring).fill]),
    );
  assert.equal(new Set(rings.map(String)).size, rings.length);
  assert.deepEqual(new Set(rings.map(([, , fill]) => fill)), new Set(["none"]));
});

visit("a run names its game, and one that a reload cuts off says so and goes on", "#analysis", async (page) => {
  await page.selectOption("#analysis-game", "FlipFlop");
  await page.selectOption("#analysis-size", "3");
  await page.locator("#analysis-improved").check();
  await page.route("**/analyze", (route) => route.request().postDataJSON().sizes?.[0] === 4 || route.continue());
  await click(page, "Run");
  await shows(page, ".notice", "Measuring growth at 4×4");
  await page.reload();
  await shows(page, "#analysis-status", /FlipFlop, with the improved algorithms.*200 ms of CPU time/);
  await shows(page, ".growth h3", "Unfinished: only up to 3×3");

  await page.unroute("**/analyze");
  await click(page, "Continue");
  await page.locator(".growth .series-4 circle").nth(8).waitFor();
  assert.equal(await page.locator(".growth h3 .tag, #view-analysis .notice:visible").count(), 0);
});

visit(
  "the spec's browser is dark, sends a request with the key, and links back",
  "docs",
  async (page, { url }) => {
    await click(page, "Authorize");
    await page.locator(".modal-ux input").fill("secret");
    await page.locator(".modal-ux .authorize").click();
    await page.locator(".modal-ux .btn-done").click();
    await page.locator("[data-path='/v1/compare']").click();
    await click(page, "Execute");
    await shows(page, ".live-responses-table", '"status": "optimal"');
    for (const status of [400, 422, 503]) await shows(page, `tr[data-code="${status}"]`, `"status": ${status}`);
    const shade = await page
      .locator(".swagger-ui .info .title")
      .evaluate((title) => Number(/\d+/.exec(getComputedStyle(title).color)));
    assert.ok(shade > 160);
    assert.equal(await page.locator("header a").evaluate((link) => link.href), url);
  },
  { start: own("--api-key", "secret"), colorScheme: "dark" },
);

for (const [viewport, colorScheme] of [
  [DESKTOP, "light"],
  [PHONE, "dark"],
  [SMALL_PHONE, "light"],
]) {
  visit(
    `at ${viewport.width} px a control is seen with its result, and all is accessible`,
    LINK,
    async (page) => {
      const check = async () => {
        await audit(page);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
      };
      await minimum(page);
      assert.ok(await areSeen(page, "#board, #hint, #message, #minimum"));
      await check();
      await click(page, "Edit or paste a board");
      await page.locator("#edit-wrap").scrollIntoViewIfNeeded();
      assert.ok(await areSeen(page, "#board, #edit-wrap"));
      await click(page, "Copy link");
      await check();
      await open(page, "Race");
      await page.waitForSelector(".racer");
      assert.ok(await areSeen(page, ".racer .board, #replay-step"));
      await check();
      await open(page, "Analysis");
      await page.waitForSelector(".growth");
      await check();
      await page.locator("#analysis-table").evaluate((table) => [table.scrollIntoView(), table.scrollTo(9999, 0)]);
      assert.ok(await areSeen(page, "#analysis-rows tr:first-child > :nth-child(-n + 2)"));
      assert.ok(await areSeen(page, "#analysis-rows tr:first-child > :last-child"));
      const edges = (selector) => page.locator(`#analysis-rows tr:first-child > ${selector}`).boundingBox();
      const [fixed, last] = [await edges(":nth-child(2)"), await edges(":last-child")];
      assert.ok(last.x >= fixed.x + fixed.width - 1);

      const dark = Array(32).fill("0".repeat(32));
      await page.goto(
        `${site.url}#play?board=${dark
          .with(30, `${"0".repeat(31)}1`)
          .with(31, `${"0".repeat(30)}11`)
          .join("/")}&goal=off`,
      );
      await shows(page, "#minimum", /^1$/);
      await click(page, "Hint");
      await page.waitForSelector("[data-press]");
      assert.ok(await areSeen(page, viewport === DESKTOP ? "#board, #hint" : "[data-press], #hint"));
    },
    { viewport, colorScheme },
  );
}

async function finishedRun(page) {
  await page.selectOption("#analysis-size", "3");
  await page.getByLabel("Seed").fill("7");
  await page.locator("#analysis-improved").check();
  await click(page, "Run");
  await page.locator(".growth .series-4 circle").nth(8).waitFor();
}

visit("each chart is saved as a drawing that stands alone", "#analysis", async (page) => {
  await finishedRun(page);
  const words = ["Median time", "Median moves", "Exact solver"];
  for (const [at, text] of words.entries()) {
    const button = page.getByRole("button", { name: "Save as SVG" }).nth(at);
    const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
    const file = await readFile(await download.path(), "utf8");
    assert.ok(file.includes(text) && file.includes("Breadth-first") && !/var\(|<button/.test(file), file);
    const width = await page.evaluate(async (file) => {
      const drawing = new DOMParser().parseFromString(file, "image/svg+xml").documentElement;
      return drawing instanceof SVGSVGElement && drawing.width.baseVal.value;
    }, file);
    assert.ok(width > 400);
  }
});

visit(
  "a run that fails leaves the last one, and then races only the boards that it lacks",
  "#analysis",
  async (page) => {
    await finishedRun(page);
    const whole = await page
      .locator("#analysis-rows [role=img]")
      .evaluateAll((all) => all.map((board) => board.innerHTML));
    await page.route("**/analyze", async (route) => {
      const lines = (await (await route.fetch()).text()).split("\n");
      await route.fulfill({ contentType: "application/x-ndjson", body: `${lines.slice(0, 10).join("\n")}\n` });
    });
    await click(page, "Run");
    await trouble(page, "cannot be reached");
    await shows(page, "#analysis-status", "This is the last finished run. Raced 30 boards");
    assert.equal(await page.locator("#analysis-rows th").first().textContent(), "0");

    await page.unroute("**/analyze");
    const asked = calls(page, "analyze");
    await retry(page);
    await shows(page, "#analysis-status", /^Raced 30 boards/);
    assert.equal(asked[0].boards.length, 20);
    const again = await page
      .locator("#analysis-rows [role=img]")
      .evaluateAll((all) => all.map((board) => board.innerHTML));
    assert.deepEqual(again, whole);
    await page.reload();
    assert.equal(await page.getByLabel("Seed").inputValue(), "7");
  },
);

visit(
  "a race keeps its options, and shows no moves for an unsolvable board",
  "#race?board=10000/00000/00000/00000/00000&goal=off",
  async (page) => {
    await page.getByLabel("Time limit").selectOption("2 s");
    const races = calls(page, "compare");
    await page.reload();
    await shows(page, ".racer", "Hit the state cap");
    assert.equal(races.at(-1).timeout_ms, 2000);
    assert.equal(await page.getByText("Greedy's moves").count(), 0);
  },
);

visit(
  "the spec's browser fits a phone",
  "docs",
  async (page) => {
    await page.locator("[data-path='/v1/solve']").click();
    await page.getByRole("button", { name: "Execute" }).waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), SMALL_PHONE.width);
  },
  { viewport: SMALL_PHONE, colorScheme: "dark" },
);
