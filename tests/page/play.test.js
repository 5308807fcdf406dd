// Playing, editing and solving one's own board.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import {
  audit,
  board,
  calls,
  cell,
  click,
  followMarks,
  lit,
  minimum,
  open,
  paste,
  service,
  shows,
  site,
  visit,
} from "./visit.js";

async function deal(page) {
  const before = page.url();
  const [answer] = await Promise.all([page.waitForResponse("**/generate"), click(page, "New Board")]);
  assert.equal(answer.status(), 200, answer.request().postData());
  await page.waitForFunction((before) => location.href !== before, before, { timeout: 500 }).catch(() => {});
  return (await answer.json()).puzzles[0].moves;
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

visit("every game of cells deals a board, at each size and difficulty", "", async (page) => {
  await minimum(page);
  const options = (id) => page.locator(`${id} option`).allTextContents();
  for (const game of (await options("#deal-game")).slice(0, -1)) {
    await page.selectOption("#deal-game", game);
    const sizes = await options("#deal-size");
    for (const label of new Set([sizes[0], sizes.at(-1)])) {
      await page.selectOption("#deal-size", { label });
      const moves = [];
      for (const label of ["Random", "Easy", "Hard"]) {
        await page.selectOption("#deal-difficulty", { label });
        moves.push(await deal(page));
      }
      assert.ok(moves[1] < moves[2], String(moves));
      await shows(page, "#minimum", new RegExp(`^${moves[2]}$`));
    }
  }
});

for (const game of ["Lit Only", "Toggle", "Hexagons", "Cube"]) {
  visit(`${game} is won by its solution, which is asked for once`, "#play?board=0", async (page) => {
    await minimum(page);
    await page.selectOption("#deal-game", game);
    const solves = calls(page, "solve");
    const moves = await deal(page);
    await click(page, "Solve");
    await followMarks(page, moves);
    await shows(page, "#message", "That is the proven minimum");
    assert.equal(solves.length, 1);
  });
}

visit("a mode refuses a press, and says whose turn it is", "#play?board=1100&goal=off&mode=alternate", async (page) => {
  await minimum(page);
  await cell(page, 1).click();
  await cell(page, 2).click();
  await shows(page, "#message.refused", "now press an unlit cell");
  assert.deepEqual([await lit(page), await page.textContent("#moves")], ["0010", "1"]);
});

for (const button of ["Solve", "Hint"]) {
  visit(`after ${button} in the editor, a click on a mark is a press`, "#play?board=00/00&goal=off", async (page) => {
    await minimum(page);
    await click(page, "Edit or paste a board");
    await paste(page, "11000/10100/01110/00101/00011");
    await page.waitForURL(/board=11000/);
    const moves = await minimum(page);
    await followMarks(
      page,
      moves,
      async () => (await page.locator("#board [data-press]").count()) || click(page, button),
    );
  });
}

visit(
  "a pasted board's symbols choose its game",
  "",
  async (page) => {
    await minimum(page);
    await click(page, "Edit or paste a board");
    await paste(page, "r r g\nr g g\n");
    await page.waitForURL("**/#play?board=RRG/RGG&game=flipflop&goal=B");
    await paste(page, "012/210");
    await page.waitForURL("**/#play?board=RGB/BGR&game=flipflop&goal=B");
    await paste(page, "##./#.#/.##");
    await page.waitForURL("**/#play?board=110/101/011&game=lights_out&goal=on");
  },
  { refusals: ["422"] },
);

visit("the link and the command copy the board as it stands", "#play?board=110/101/011&goal=off", async (page) => {
  await minimum(page);
  await cell(page, 0).click();
  await click(page, "Copy link");
  assert.equal(await page.inputValue("#copied-text"), `${site.url}#play?board=000/001/011&game=lights_out&goal=off`);
  await click(page, "Copy as curl");
  const command = await page.inputValue("#copied-text");
  assert.match(command, /\["000","001","011"\]/);
  assert.equal(JSON.parse(execSync(`${command} -s --noproxy '*'`)).moves, 1);
});

visit("each edit can be undone, back to the game in progress", "#play?board=00/00", async (page) => {
  await minimum(page);
  await cell(page, 0).click();
  const addresses = [];
  await click(page, "Edit or paste a board");
  const edits = [
    () => page.locator("#edit-cols").selectOption("3"),
    () => page.getByLabel("States").selectOption("4"),
    () => page.getByLabel("Pattern").selectOption("knight"),
    () => page.locator("#edit-wrap").check(),
    () => cell(page, 1).click(),
    () =>
      page
        .getByLabel("Cut holes")
        .check()
        .then(() => cell(page, 5).click()),
    () =>
      page
        .waitForURL("**/#play?board=120/10_&states=4&goal=3&pattern=knight&wrap=true")
        .then(() => click(page, "Clear")),
    () => page.getByLabel("Layout").selectOption("hex"),
    () => page.getByLabel("Side").selectOption("2"),
    () => page.getByLabel("May be pressed").selectOption("lit"),
    () =>
      page
        .waitForURL("**/#play?board=00/000/00&states=4&goal=0&layout=hex&mode=lit")
        .then(() => page.getByLabel("Layout").selectOption("cube")),
  ];
  for (const edit of edits) {
    addresses.push(await page.evaluate(() => location.hash));
    await edit();
  }
  assert.equal(await page.locator("#board .cell:visible").count(), 54);
  await page.reload();
  for (const address of addresses.reverse()) {
    await click(page, "Undo");
    assert.equal(await page.evaluate(() => location.hash), address);
  }
  assert.equal(await page.textContent("#moves"), "1");
});

visit("a press does what the service says it does, under every rule", "", async (page) => {
  await minimum(page);
  const grids = [
    [false, "0120/3_40/0011"],
    [true, "01203/3_400/00112/40000"],
    [true, "012/340"],
    [true, "0123"],
  ];
  const layouts = [
    ["hex", "012/3_40/00112/4000"],
    ["hex_odd_rows", "012/340/001"],
    ["hex_even_rows", "012/340/001"],
    ["cube", "__________/012340____/120000____/____001122/____330044"],
  ];
  const puzzles = [
    ...["plus", "neighbours", "diagonal", "square", "knight", "row_column"].flatMap((pattern) =>
      grids.map(([wrap, board]) => ({ board, pattern, wrap })),
    ),
    ...["plus", "neighbours"].flatMap((pattern) => layouts.map(([layout, board]) => ({ board, pattern, layout }))),
  ];
  for (const puzzle of puzzles) {
    const rows = puzzle.board.split("/");
    const all = rows.flatMap((cells, row) => [...cells].map((state, col) => ({ row, col, state })));
    // Each cell is pressed a number of times of its own, so that no two mistakes cancel.
    const pressed = [...all.keys()]
      .filter((at) => all[at].state !== "_")
      .flatMap((at) => Array(1 + ((at * at) % 7)).fill(at));
    await page.goto(`${site.url}#play?${new URLSearchParams({ ...puzzle, states: 5, presses: pressed.join(".") })}`);
    await page.waitForURL(/goal=4/);
    const body = JSON.stringify({
      ...puzzle,
      states: 5,
      presses: pressed.map((at) => ({ row: all[at].row, col: all[at].col })),
    });
    const answer = await (await fetch(`${service.url}v1/check`, { method: "POST", body })).json();
    assert.equal((await board(page)).join("").replaceAll("hole", "_"), answer.board.join(""), body);
  }
});

visit(
  "an unsolvable board shows its certificate, and offers the nearest",
  "#play?board=10000/00000/00000/00000/00000&goal=off",
  async (page) => {
    await shows(page, "#message", "No solution exists");
    assert.deepEqual(
      [await page.locator("[data-weight]").count(), await page.locator("[data-press]").count()],
      [12, 0],
    );
    assert.equal(await page.textContent("#minimum"), "None");
    await audit(page);
    await click(page, "Give Up");
    await shows(page, "#race-status", "This board has no solution");
    assert.deepEqual(
      [(await page.locator(".tag.unsolvable").count()) > 0, await page.locator(".tag.solved").count()],
      [true, 0],
    );
    await open(page, "Play");
    await click(page, "Use the nearest solvable board");
    await shows(page, "#message", "Changing 1 cell");
    await minimum(page);
    await click(page, "Undo");
    await shows(page, "#message", "No solution exists");
  },
);

visit("a press, a weight and the focus each have a look of their own", "#play?board=10&goal=off", async (page) => {
  const look = (locator) =>
    locator.evaluate((cell) => [
      getComputedStyle(cell, "::before").content !== "none",
      getComputedStyle(cell.firstChild).backgroundImage !== "none",
      getComputedStyle(cell).outlineStyle === "dashed",
    ]);
  assert.deepEqual(await look(page.locator("[data-weight]").first()), [false, true, false]);
  await page.goto(`${site.url}#play?board=110&goal=off`);
  await minimum(page);
  await click(page, "Solve");
  assert.deepEqual(await look(page.locator("[data-press]")), [true, false, false]);
  await cell(page, 0).focus();
  await page.keyboard.press("End");
  assert.deepEqual(await look(cell(page, 2)), [false, false, true]);
});

const TORUS = `board=${Array(30).fill("0".repeat(30)).join("/")}&wrap=true&game=flipflop&goal=R`;
const SCRAMBLE = Array.from({ length: 900 }, (_, at) => at).filter((at) => (at * at * at) % 101 < 50);
visit(
  "a long solve shows its progress, and its solution is kept",
  `#play?${TORUS}&presses=${SCRAMBLE.join(".")}`,
  async (page) => {
    await minimum(page);
    const solves = calls(page, "solve");
    await click(page, "Solve");
    await shows(page, ".notice", /\d+ presses so far/);
    for (let move = 0; move < 3; move++) await page.locator("[data-press]").first().click();
    await click(page, "Undo");
    await shows(page, "#message", "the fewest found in time");
    assert.equal(solves.length, 1);
  },
);
