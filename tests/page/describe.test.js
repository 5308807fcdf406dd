// Whatever a player can describe is entered, played and shared.

import assert from "node:assert/strict";
import { cell, click, followMarks, lit, minimum, paste, reaches, service, shows, site, visit, write } from "./visit.js";

const cellOf = (page, board, at) => page.locator(`#${board} .cell`).nth(at);

/** Opens the page's own link and its own command anew, and each must give the same puzzle. */
async function isShared(page, link, toEdit) {
  await click(page, "Copy as curl");
  const command = await page.inputValue("#copied-text");
  await page.goto(`${site.url}#play?board=0`);
  await shows(page, "#minimum", /^1$/);
  await click(page, "Edit or paste a board");
  await paste(page, command);
  await reaches(page, link);
  await page.goto(`${site.url}#play?board=1`);
  await shows(page, "#minimum", /^0$/);
  await page.goto(`${site.url}#play?${link}`);
  await page.getByRole("button", { name: toEdit }).waitFor();
  await shows(page, "#task", /match the goal|to its goal/);
  await reaches(page, link);
}

visit("a board gets a goal, a lock and a pattern of its own", "#play?board=000/000&goal=off", async (page) => {
  await click(page, "Edit or paste a board");
  await page.selectOption("#edit-goal", "Cell by cell");
  for (const at of [0, 1, 5, 5]) await cellOf(page, "edit-goal-board", at).click();
  await page.selectOption("#edit-pattern", "My own");
  // These are above, left of and below the press.
  for (const at of [17, 23, 31]) await cellOf(page, "edit-pattern-board", at).click();
  await page.getByLabel("Lock cells").check();
  await cell(page, 3).click();
  const link = "board=000/000&game=lights_out&goal=110/00%3F/&pattern=0,0/0,1&locked=1,0";
  await reaches(page, link);

  await isShared(page, link, "Edit or paste a board");
  await shows(page, "#unusual", "Rules: your own pattern; 1 locked cell.");
  assert.equal(await page.locator("#goal-board:visible .cell").allTextContents().then(String), ",,,,,?");
  await cell(page, 3).click({ force: true });
  await shows(page, "#message.refused", "That cell is locked");
  await click(page, "Solve");
  await followMarks(page, 1);
  assert.equal(await lit(page), "110000");
});

visit("offsets and listed buttons do what the service says they do", "", async (page) => {
  const pattern = [
    [0, 0],
    [-1, 2],
    [2, -1],
    [0, 4],
  ];
  const board = "0000/0000/0000";
  const flip = "2x2:cdb7,8";
  for (const request of [{ board, pattern }, { board, pattern, wrap: true }, { board: flip }]) {
    await minimum(page);
    await click(page, "Edit or paste a board");
    await write(page, JSON.stringify({ ...request, goal: "any" }));
    await click(page, "Done editing");
    await page.waitForURL(/goal=any(?!.*presses)/);
    for (const at of [1, 2]) await cell(page, at).click();
    const presses = request.board === flip ? "0,1 1,0" : "0,1 0,2";
    const body = JSON.stringify({ ...request, presses });
    const answer = await (await fetch(`${service.url}v1/check`, { method: "POST", body })).json();
    assert.equal(await lit(page), answer.board.join(""), body);
    await page.goto(`${site.url}#play?board=0`);
    await shows(page, "#minimum", /^1$/);
  }
});

visit("dials get sizes, names and a combination", "#play?board=11&symbols=1234&masks=1,0/0,1", async (page) => {
  await click(page, "Edit the puzzle");
  await page.getByLabel("Names").fill("N E S W");
  await page.keyboard.press("Enter");
  await shows(page, "#links-help", "Forwards is clockwise here, from N to E.");
  await page.getByLabel("Names").fill("N, n");
  await page.keyboard.press("Enter");
  await shows(page, "#message.refused", "different names");
  await page.selectOption("#dials-goal", "Dial by dial");
  await page.getByLabel("Goal of dial 1").selectOption("S");
  await page.getByLabel("Goal of dial 2").selectOption({ label: "any" });
  await reaches(page, "board=NN&symbols=N,E,S,W&goal=S%3F/&masks=1,0/0,1");

  await page.selectOption("#dials-states", "Dial by dial");
  await page.getByLabel("Size of dial 1").selectOption("3");
  await reaches(page, "board=NN&symbols=N,E,S,W&goal=S%3F/&states=3,4&masks=1,0/0,1");
  await shows(page, "#minimum", /^2$/);
  await page.getByLabel("Size of dial 2").selectOption("360");
  await page.getByLabel("Goal of dial 2").selectOption("270");
  await page.selectOption("#dials-step", "90");
  await page.getByLabel("Control A, dial 2").click();
  const link = "board=0+0&states=3,360&goal=2+270/&masks=1,90/0,1";
  await reaches(page, link);

  await isShared(page, link, "Edit the puzzle");
  assert.deepEqual(await page.locator(".control small").first().locator("span").allTextContents(), [
    "dial 1: +1",
    "dial 2: +90",
  ]);
  assert.equal(await minimum(page), 11);
  await click(page, "Solve");
  await page.locator("#turns .next").click();
  await shows(page, "#message", "You won in 11 moves");
});

visit(
  "a pasted board's rules are named beside its answer, and so is what to do",
  "#play?board=RG/GB&wrap=true&pattern=diagonal&game=flipflop&goal=R",
  async (page) => {
    await click(page, "Edit or paste a board");
    await write(page, "#../.##/.##");
    await page.selectOption("#edit-pattern", "square");
    await write(page, "###/###/###");
    await click(page, "Solve");
    await shows(page, "#message", /It has 2 states.*Press each ringed cell/);
    await shows(page, "#unusual", "Rules: the square pattern; the edges wrap.");
  },
  { refusals: ["422"] },
);
