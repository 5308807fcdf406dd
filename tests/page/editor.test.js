// The editor loses nothing, and nothing moves under a finger.

import assert from "node:assert/strict";
import { areSeen, click, lit, minimum, open, paste, reaches, shows, trouble, visit, write } from "./visit.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };
const LOCK =
  "board=121521&symbols=1,2,3,4,5,6,7&goal=4&mode=bounded&reversible=true&masks=1,-1,0,0,-1,0/1,1,0,0,0,0/-1,0,1,0,-1,0/0,0,0,1,-1,1/0,1,0,0,1,0/0,0,0,0,0,1";

/** Goes through the values of each menu, the last of which is its first again. */
async function thereAndBack(page, link, menus) {
  for (const [menu, ...values] of menus) {
    for (const value of values) await page.selectOption(menu, value);
    await reaches(page, link);
  }
}

visit("dials come back whole from any detour", `#play?${LOCK}`, async (page) => {
  await click(page, "Edit the puzzle");
  await thereAndBack(page, LOCK, [
    ["#dials-count", "5", "1", "7", "6"],
    ["#dials-controls", "2", "8", "6"],
    ["#dials-states", "6", "2", "16", "7"],
    ["#dials-goal", "own", "3"],
  ]);
  await page.selectOption("#dials-count", "7");
  assert.equal(await page.inputValue("#dials-controls"), "6");
  await page.selectOption("#dials-states", "9");
  await page.waitForURL(/goal=5&/);

  await page.selectOption("#dials-count", "2");
  await page.reload();
  await thereAndBack(page, LOCK.replace("7&goal=4", "7,8,9&goal=5"), [["#dials-count", "6"]]);
});

const BOARD = "board=013/2_0&states=4&goal=3%3F0/1_2/&pattern=0,0/1,1&wrap=true&locked=1,2";
visit("a board comes back whole, until the editor closes", `#play?${BOARD}`, async (page) => {
  await click(page, "Edit or paste a board");
  await thereAndBack(page, BOARD, [
    ["#edit-rows", "1", "3", "2"],
    ["#edit-cols", "1", "3"],
    ["#edit-states", "2", "4"],
    ["#edit-layout", "hex", "hex_odd_rows", "cube", "grid"],
    ["#edit-pattern", "knight", "own"],
    ["#edit-goal", "any", "own"],
  ]);
  await page.selectOption("#edit-rows", "1");
  await click(page, "Done editing");
  await click(page, "Edit or paste a board");
  await page.selectOption("#edit-rows", "2");
  await page.waitForURL(/board=013\/000&/);
});

visit("after Undo in the editor, a link still changes the start", `#play?${LOCK}&presses=5.5`, async (page) => {
  await click(page, "Edit the puzzle");
  await click(page, "Undo");
  await shows(page, "#moves", "2");
  await page.getByLabel("Control F, plate 1").click();
  await reaches(page, LOCK.replace("/0,0,0,0,0,1", "/1,0,0,0,0,1"));
});

visit("the size of a step stays with its puzzle", `#play?${LOCK}`, async (page) => {
  await click(page, "Edit the puzzle");
  await page.selectOption("#dials-step", "3");
  await click(page, "Done editing");
  await click(page, "Enter my puzzle");
  assert.equal(await page.inputValue("#dials-step"), "1");
});

visit("a reload and the API's page keep the editor, its text and the turns", `#play?${LOCK}`, async (page) => {
  await click(page, "Solve");
  await page.locator("#turns .next").click();
  await page.reload();
  await page.locator("#turns :checked").waitFor();
  await click(page, "Edit the puzzle");
  await write(page, "1234");
  await page.reload();
  await open(page, "API");
  await open(page, "Play flipflop");
  await reaches(page, LOCK);
  assert.deepEqual([await page.isVisible("#dials-form"), await page.inputValue("#edit-text")], [true, "1234"]);
});

async function tapTwice(page, target) {
  const { x, y, width, height } = await target.boundingBox();
  for (const _ of [1, 2]) await page.touchscreen.tap(x + width / 2, y + height / 2);
}

visit(
  "on a phone a double tap counts once, and the moves and the win stay in view",
  `#play?${LOCK}`,
  async (page) => {
    assert.equal(await minimum(page), 30);
    await tapTwice(page, page.locator("#solve"));
    const turns = page.locator("#turns label");
    await turns.first().waitFor();
    for (let done = 0; done < 9; done++) {
      await turns.nth(done).scrollIntoViewIfNeeded();
      await tapTwice(page, turns.nth(done));
      assert.equal(await page.locator("#turns :checked").count(), done + 1);
      assert.ok(await areSeen(page, "#dials, #task, #moves"));
    }
    assert.ok(await areSeen(page, "#message.won"));
  },
  PHONE,
);

visit("a double click on Solve leaves the solution on show", "#play?board=110/101/011&goal=off", async (page) => {
  await minimum(page);
  await page.locator("#solve").dblclick();
  assert.deepEqual([await page.locator("[data-press]").count(), await lit(page)], [2, "110101011"]);
});

visit(
  "a solve that nobody asked for fails without moving the table",
  `#play?${LOCK}`,
  async (page) => {
    await click(page, "Edit the puzzle");
    const link = page.getByLabel("Control F, plate 1");
    await link.scrollIntoViewIfNeeded();
    await page.route("**/solve", (route) => setTimeout(() => route.abort(), 400));
    const before = await link.boundingBox();
    await Promise.all([page.waitForEvent("requestfailed"), link.tap()]);
    await page.locator('#solve-notices [data-state="failed"]').waitFor({ state: "attached" });
    assert.deepEqual(await link.boundingBox(), before);
    await click(page, "Show the moves");
    await trouble(page, "cannot be reached");
  },
  { ...PHONE, refusals: ["ERR_FAILED"] },
);

const LEVERS = Array.from({ length: 16 }, (_, control) =>
  Array.from({ length: 16 }, (_, at) => Number(at === control)),
);
visit(
  "the name of each of sixteen levers can be read on a phone",
  `#play?board=${Array(16).fill("down").join("+")}&symbols=down,up&masks=${LEVERS.join("/")}`,
  async (page) => {
    await minimum(page);
    const isWhole = (all) => all.length === 16 && all.every((name) => name.scrollWidth <= name.clientWidth);
    assert.ok(await page.locator("#dials strong").evaluateAll(isWhole));
    assert.ok(await areSeen(page, "#dials .gauge"));
  },
  PHONE,
);

const LARGE = `board=${Array(9).fill("0".repeat(9)).join("/")}&game=lights_out`;
visit(
  "a mode keeps its goal dark, and gives way to a board that is too large",
  `#play?${LARGE}&locked=0,0`,
  async (page) => {
    await click(page, "Edit or paste a board");
    await page.selectOption("#edit-layout", "hex");
    await page.selectOption("#edit-mode", "lit");
    await page.selectOption("#edit-rows", "3");
    await page.waitForURL(/goal=off&layout=hex&mode=lit$/);
    await page.selectOption("#edit-layout", "grid");
    await reaches(page, `${LARGE}&goal=off&locked=0,0`);
    await shows(page, "#message", "Any cell may now be pressed.");
    await paste(page, "11/11");
    await shows(page, "#message", "No cell is locked now.");
  },
);
