import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import axe from "axe-core";
import { DESKTOP, PHONE, startBrowser, startPrefix, startService } from "./harness.js";

const [service, browser] = [await startService(), await startBrowser()];
const site = await startPrefix(service);
after(async () => {
  await browser.close();
  site.stop();
  service.stop();
});

/** A test of the page at `path`. It fails on any outside request, and on console errors but for `refusals`. */
function visit(name, path, body, { refusals = [], start = () => site, ...options } = {}) {
  test(name, async (context) => {
    const { url } = await start(context);
    const page = await browser.newPage({ viewport: DESKTOP, reducedMotion: "reduce", ...options });
    const faults = [];
    const expected = (text) => refusals.some((status) => text.includes(`responded with a status of ${status}`));
    page.on(
      "console",
      (message) => message.type() === "error" && !expected(message.text()) && faults.push(message.text()),
    );
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => request.url().startsWith(url) || /^(data|blob):/.test(request.url()) || faults.push(request.url()),
    );
    context.after(() => page.close());
    await page.goto(url + path);
    await body(page);
    assert.deepEqual(faults, []);
  });
}

const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const open = (page, name) => page.getByRole("link", { name }).click();
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const symbols = (cells) => cells.evaluateAll((all) => all.map((cell) => cell.dataset.symbol));
const board = (page) => symbols(page.locator("#board .cell"));

async function minimum(page) {
  await shows(page, "#minimum", /^\d+$/);
  return Number(await page.textContent("#minimum"));
}

async function followMarks(page, moves, before = () => {}) {
  for (let move = 1; move <= moves; move++) {
    await before();
    await page.locator("#board [data-mark]").first().click();
    await shows(page, "#moves", new RegExp(`^${move}$`));
  }
  await shows(page, "#message", `You won in ${moves} move`);
}

async function audit(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

visit("following hints wins in the proven minimum", "", async (page) => {
  const moves = await minimum(page);
  assert.equal((await board(page)).length, 36);
  await followMarks(page, moves, () => click(page, "Hint"));
  assert.deepEqual(await board(page), Array(36).fill("on"));
  await shows(page, "#message", "That is the proven minimum");
});

visit("the keyboard presses, and undo and restart go back", "#play?board=000/000/000", async (page) => {
  await minimum(page);
  await page.getByRole("button", { name: "Key" }).focus();
  for (const key of ["Tab", "ArrowRight", "ArrowDown", "Enter", "End", "ArrowDown", "ArrowDown", "Space"]) {
    await page.keyboard.press(key);
  }
  const lit = async () => (await board(page)).map((symbol) => Number(symbol === "on")).join("");
  assert.equal(await lit(), "010110001");
  await click(page, "Undo");
  assert.equal(await lit(), "010111010");
  await click(page, "Restart");
  assert.deepEqual([await lit(), await page.textContent("#moves")], ["000000000", "0"]);
});

visit("every choice of game, size, goal and difficulty deals a board", "", async (page) => {
  await minimum(page);
  const choose = async (id, value) => {
    const [answer] = await Promise.all([page.waitForResponse("**/generate"), page.selectOption(id, value)]);
    assert.equal(answer.status(), 200, answer.request().postData());
    return (await answer.json()).puzzles[0].moves;
  };
  for (const states of ["2", "3"]) {
    await choose("#deal-states", states);
    for (const goal of ["0", "any"]) {
      await choose("#deal-goal", goal);
      for (let side = 3; side <= 10; side++) {
        await choose("#deal-size", String(side));
        const moves = [];
        for (const label of ["Easy", "Medium", "Hard"]) moves.push(await choose("#deal-difficulty", { label }));
        assert.ok(moves[0] < moves[1] && moves[1] < moves[2], String(moves));
        await shows(page, "#minimum", new RegExp(`^${moves[2]}$`));
        assert.equal((await board(page)).length, side * side);
      }
    }
  }
});

visit("a pasted board is solved, and can be copied as curl", "", async (page) => {
  await minimum(page);
  await click(page, "Edit or paste a board");
  await page.getByLabel("Board as text").fill("b b b g g\nb b b b g\nb b b b b\ng b b b b\ng g b b b\n");
  await click(page, "Use this board");
  await page.waitForURL("**/#play?board=BBBGG/BBBBG/BBBBB/GBBBB/GGBBB&game=flipflop&goal=B");
  await click(page, "Copy as curl");
  const command = await page.inputValue("#copied-text");
  assert.equal(JSON.parse(execSync(`${command.replace(site.url, service.url)} -s --noproxy '*'`)).moves, 2);
  await click(page, "Done editing");
  await click(page, "Solve");
  await shows(page, "#message", "2 presses, the proven minimum");
  await followMarks(page, 2);
});

visit("the editor changes cells, holes and rules", "#play?board=00/00", async (page) => {
  await minimum(page);
  await click(page, "Edit or paste a board");
  await page.getByLabel("Columns").selectOption("3");
  await page.getByLabel("States").selectOption("4");
  await page.getByLabel("Pattern").selectOption("knight");
  await page.getByLabel("Wrap").check();
  await page.locator("#board .cell").nth(1).dblclick();
  await page.getByLabel("Cut holes").check();
  await page.locator("#board .cell").nth(5).click();
  await page.waitForURL("**/#play?board=020/00_&states=4&goal=3&pattern=knight&wrap=true");
});

visit("a press does what the service says it does, under every rule", "", async (page) => {
  await minimum(page);
  for (const pattern of ["plus", "diagonal", "square", "knight", "row_column"]) {
    for (const [wrap, rows] of [
      [false, ["0120", "3_40", "0011"]],
      [true, ["01203", "3_400", "00112", "40000"]],
      [true, ["012", "340"]],
      [true, ["0123"]],
    ]) {
      const address = `#play?board=${rows.join("/")}&states=5&pattern=${pattern}&wrap=${wrap}`;
      await Promise.all([page.waitForResponse("**/solve"), page.goto(site.url + address)]);
      for (const cell of [0, 2]) await page.locator("#board .cell").nth(cell).click();
      const presses = [
        { row: 0, col: 0 },
        { row: 0, col: 2 },
      ];
      const body = JSON.stringify({ board: rows, states: 5, pattern, wrap, presses });
      const answer = await (await fetch(`${service.url}v1/check`, { method: "POST", body })).json();
      assert.equal((await board(page)).join("").replace("hole", "_"), answer.board.join(""), address);
    }
  }
});

visit(
  "an unsolvable board shows its certificate",
  "#play?board=10000/00000/00000/00000/00000&goal=off",
  async (page) => {
    await shows(page, "#message", "No solution exists");
    assert.equal(await page.locator("#board .cell").first().getAttribute("data-mark"), "1");
    assert.equal(await page.textContent("#minimum"), "None");
    await audit(page);
    await open(page, "Give Up");
    await shows(page, "#race-status", "This board has no solution");
  },
);

visit(
  "after giving up, all four boards reach the goal",
  "#play?board=101100/011010/110011/001101/100110/010011",
  async (page) => {
    await minimum(page);
    await open(page, "Give Up");
    await click(page, "Pause");
    const done = async () => parseInt(await page.locator(".racer dd").first().textContent(), 10);
    const paused = await done();
    await click(page, "Step");
    assert.equal(await done(), paused + 1);
    await shows(page, ".racer:has-text('Backtracking')", "Fallback");
    await page.getByLabel("Speed").fill("5");
    await click(page, "Resume");
    const finish = async () => {
      await page.locator(".racer .won").nth(3).waitFor();
      assert.deepEqual(await symbols(page.locator(".racer .cell")), Array(4 * 36).fill("on"));
    };
    await finish();
    await page.getByLabel("Time limit").selectOption("10 s");
    await page.locator("#race-improved").check();
    await finish();
    assert.equal(await page.locator(".racer .limit").count(), 0);
  },
);

visit("an analysis can be cancelled, run again and downloaded", "#analysis", async (page) => {
  await page.locator("tbody tr").first().waitFor();
  await page.locator("#analysis-cancel").click();
  await shows(page, "#analysis-status", "Stopped after");
  await page.selectOption("#analysis-size", "4");
  await shows(page, "#analysis-status", "Raced 30 boards");
  assert.deepEqual([await page.locator("tbody tr").count(), await page.locator(".chart .fill").count()], [30, 8]);
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download CSV")]);
  const lines = (await readFile(await download.path(), "utf8")).trim().split("\n");
  assert.equal(lines.length, 1 + 30 * 4);
  assert.match(lines[0], /^index,board,minimum,algorithm,outcome,fallback,moves,optimal,work,runs,min_us/);
  assert.match(lines[1], /^0,([01]{4}\|){4},(\d+),greedy,solved,,\2,true,16,/);
});

visit("a shared address opens the same puzzle", "", async (page) => {
  const [moves, cells] = [await minimum(page), await board(page)];
  await page.reload();
  assert.deepEqual([await minimum(page), await board(page)], [moves, cells]);
});

const MARKUP = "<img src=x onerror=alert(1)>";
for (const link of [
  "board=<img>",
  `board=01/10&goal=${MARKUP}`,
  `board=01/10&game=${MARKUP}`,
  `board=01/10&${MARKUP}`,
]) {
  const body = async (page) => {
    await shows(page, "#error", "<");
    assert.equal(await page.locator("main img, #error *").count(), 0);
    assert.equal((await board(page)).length, 36);
  };
  visit(`markup stays text in ${link}`, `#play?${link}`, body, { refusals: [422] });
}

visit(
  "the page asks for the API key, and sends it",
  "#play?board=00/00",
  async (page) => {
    await page.getByLabel(/^API key, if/).fill("secret");
    await audit(page);
    await click(page, "Save");
    assert.equal(await minimum(page), 4);
    await click(page, "Copy as curl");
    assert.match(await page.inputValue("#copied-text"), /Bearer \$FLIPFLOP_API_KEY/);
  },
  { refusals: [401], start: guarded },
);

visit(
  "the spec's browser sends a request with the key",
  "docs",
  async (page) => {
    await click(page, "Authorize");
    await page.locator(".modal-ux input").fill("secret");
    await page.locator(".modal-ux .authorize").click();
    await page.locator(".modal-ux .btn-done").click();
    await page.locator("[data-path='/v1/solve']").click();
    await click(page, "Execute");
    await shows(page, ".live-responses-table", '"optimal"');
  },
  { start: guarded },
);

async function guarded(context) {
  const own = await startService("--api-key", "secret");
  const proxy = await startPrefix(own);
  context.after(() => [proxy.stop(), own.stop()]);
  return proxy;
}

for (const [viewport, colorScheme] of [
  [DESKTOP, "light"],
  [PHONE, "dark"],
]) {
  const body = async (page) => {
    const check = async () => {
      await audit(page);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
    };
    await minimum(page);
    await check();
    await click(page, "Edit or paste a board");
    await click(page, "Copy link");
    await check();
    await open(page, "Give Up");
    await page.waitForSelector(".racer");
    await check();
    await open(page, "Analysis");
    await page.waitForSelector(".chart");
    await check();
  };
  visit(`each view fits ${viewport.width} px and is accessible, in ${colorScheme}`, "", body, {
    viewport,
    colorScheme,
  });
}
