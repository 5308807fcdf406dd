// Entering, solving, playing and sharing linked dials.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { PHONE, SMALL_PHONE } from "./harness.js";
import { audit, calls, click, minimum, reaches, service, shows, site, symbols, visit } from "./visit.js";

const positions = async (page) => (await symbols(page.locator("#dials .gauge"))).join(" ");
const link = (page, control, dial) =>
  page.locator(`#links [aria-label^="Control ${control}, "][aria-label*=" ${dial}:"]`);
const turns = (page) => page.locator("#turns label");

/** The lock of docs/api.md: the first plate drags the second along, so the second must make room. */
const LOCK = "board=14&symbols=1,2,3,4,5&goal=4&mode=bounded&reversible=true&masks=1,1/0,1";

for (const viewport of [SMALL_PHONE, PHONE]) {
  visit(
    `at ${viewport.width} px a lock is entered, solved and shared`,
    "",
    async (page) => {
      const isTidy = async () => {
        await audit(page);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
      };
      await minimum(page);
      await page.selectOption("#deal-game", "Linked dials");
      await page.selectOption("#deal-shape", "Sliding plates");
      await click(page, "Enter my puzzle");
      await page.selectOption("#dials-count", "16");
      await isTidy();
      await page.selectOption("#dials-count", "2");
      await page.selectOption("#dials-states", "5");
      await page.selectOption("#dials-goal", { label: "All 4" });
      await click(page, "Reset links");
      await link(page, "A", 2).click();
      await page.getByLabel("Position of plate 2").selectOption({ label: "3" });
      await page.getByRole("button", { name: "plate 2 at 3", exact: true }).click();
      await reaches(page, LOCK);

      await click(page, "Show the moves");
      await shows(page, "#message", "in this order: 6 presses, the proven minimum");
      assert.deepEqual(await turns(page).allTextContents(), ["Control B backwards× 3", "Control A forwards× 3"]);
      assert.equal(await turns(page).nth(1).locator("input").isDisabled(), true);
      await isTidy();
      // The first turn may lie where that button was, and so soon it would count as its double tap.
      await page.waitForTimeout(500);
      await turns(page).nth(0).click();
      assert.equal(await positions(page), "1 1");
      await turns(page).nth(1).click();
      assert.equal(await positions(page), "4 4");
      await shows(page, "#message", "You won in 6 moves! That is the proven minimum");

      await click(page, "Copy as curl");
      const command = await page.inputValue("#copied-text");
      assert.equal(JSON.parse(execSync(`${command} -s --noproxy '*'`)).moves, 6);
      await click(page, "Copy link");
      const shared = await page.inputValue("#copied-text");
      assert.equal(shared, `${site.url}#play?${LOCK}`);
      await turns(page).nth(1).click();
      assert.equal(await positions(page), "1 1");

      await page.goto("about:blank");
      await page.goto(shared);
      assert.equal(await minimum(page), 6);
      assert.equal(await positions(page), "1 4");
    },
    { viewport },
  );
}

visit("a lock is played, with its end stops, hints and undo", `#play?${LOCK}&presses=0`, async (page) => {
  await minimum(page);
  assert.equal(await positions(page), "2 5");
  await click(page, "Control A forwards");
  await shows(page, "#message.refused", "That would push plate 2 past its end stop");
  await click(page, "Control B backwards");
  await reaches(page, `${LOCK}&presses=0.-1`);
  await page.reload();
  await click(page, "Undo");
  assert.equal(await positions(page), "2 5");
  for (let move = 0; move < 5; move++) {
    await click(page, "Hint");
    await page.locator("#controls [data-press]").click();
  }
  await shows(page, "#message", "You won in 6 moves");
});

visit("editing dials goes back to what was entered", `#play?${LOCK}&presses=-1.-1.-1.0.0.0`, async (page) => {
  await click(page, "Edit the puzzle");
  await link(page, "B", 1).click();
  await reaches(page, LOCK.replace("/0,1", "/1,1"));
});

visit(
  "a hint is given even if the start is too hard",
  `#play?${LOCK}&presses=-1`,
  async (page) => {
    await click(page, "Hint");
    await shows(page, "#message", "Press B backwards");
    assert.equal(await page.textContent("#minimum"), "Unknown");
  },
  { before: (page) => page.route("**/solve", timeOutOnTheStart) },
);

function timeOutOnTheStart(route) {
  if (route.request().postDataJSON().board[0] !== "14") return route.continue();
  return route.fulfill({ contentType: "application/x-ndjson", body: '{"status":"unknown"}\n' });
}

visit("each ready shape is dealt, and won by its turns", "", async (page) => {
  await minimum(page);
  await page.selectOption("#deal-game", "Linked dials");
  for (const shape of await page.locator("#deal-shape option").allTextContents()) {
    await page.selectOption("#deal-shape", shape);
    const before = page.url();
    const solves = calls(page, "solve");
    await click(page, "New Board");
    await page.waitForFunction((before) => location.href !== before, before);
    const moves = await minimum(page);
    await click(page, "Solve");
    while (await page.locator("#turns .next").count()) await page.locator("#turns .next").click();
    await shows(page, "#message", new RegExp(`You won in ${moves} moves?! That is the proven minimum`));
    assert.equal(solves.length, 1, shape);
  }
});

visit(
  "a tap goes forwards, backwards and off, by any size of step",
  "#play?board=12&symbols=123456&masks=1,0/0,1",
  async (page) => {
    await click(page, "Edit the puzzle");
    await page.selectOption("#dials-step", "2");
    for (const masks of ["1,2/0,1", "1,-2/0,1", "1,0/0,1"]) {
      await link(page, "A", 2).click();
      await reaches(page, `board=12&symbols=1,2,3,4,5,6&goal=6&masks=${masks}`);
    }
    await page.selectOption("#dials-states", "2");
    await shows(page, "#message", "The goal is now “all up”");
    await page.selectOption("#dials-controls", "1");
    await reaches(page, "board=down+up&symbols=down,up&goal=up&masks=1,0");
  },
);

visit(
  "dials with no solution say why, and offer no other puzzle",
  `#play?${LOCK.replace("&reversible=true", "")}`,
  async (page) => {
    await shows(page, "#message.refuted", "the end stops block every way to the goal");
    assert.equal(await page.isVisible("#nearest"), false);
  },
);

visit("a control does what the service says it does", "", async (page) => {
  const masks = [
    [1, -2, 0, 11],
    [0, 5, -7, 1],
    [-1, -1, 3, 0],
  ];
  const words = "1,2,3,4,5,6,7,8,9,10,11";
  await page.goto(
    `${site.url}#play?board=1+10+4+11&symbols=${words}&reversible=true&masks=${masks.join("/")}&presses=0.-1.-1.2.-0.2.2.-0`,
  );
  await page.waitForURL(/goal=11/);
  const presses = [-1, -2, 3].map((times, button) => ({ button, times }));
  const body = JSON.stringify({ board: "1 10 4 11", symbols: words.split(","), reversible: true, masks, presses });
  const answer = await (await fetch(`${service.url}v1/check`, { method: "POST", body })).json();
  assert.equal(await positions(page), answer.board[0]);
});
