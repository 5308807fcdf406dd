// The page never answers for another puzzle than the one that was meant.

import assert from "node:assert/strict";
import {
  board,
  calls,
  cell,
  click,
  lit,
  minimum,
  open,
  paste,
  reaches,
  shows,
  site,
  trouble,
  visit,
  write,
} from "./visit.js";

const START = "board=110/101/011&game=lights_out&goal=off";
const PASTED = "board=0100/1110/0100&game=lights_out&goal=off";
const REFUSED = { refusals: ["422"] };

async function edit(page) {
  await minimum(page);
  await click(page, "Edit or paste a board");
}

for (const name of ["Solve", "Hint", "Done editing", "Copy link"]) {
  visit(`${name} reads the text that waits in the editor`, `#play?${START}`, async (page) => {
    await edit(page);
    await write(page, "0100/1110/0100");
    assert.equal(await page.textContent("#minimum"), "–");
    await click(page, name);
    await reaches(page, PASTED);
    assert.equal(await minimum(page), 1);
    if (name === "Copy link") assert.equal(await page.inputValue("#copied-text"), `${site.url}#play?${PASTED}`);
    else assert.equal(await page.isVisible("#editor"), false);
    assert.equal(await page.locator("[data-press]").count(), Number(name === "Solve" || name === "Hint"));
  });
}

visit("the race takes the text that waits in the editor", `#play?${START}`, async (page) => {
  await edit(page);
  await write(page, "0100/1110/0100");
  const races = calls(page, "compare");
  await open(page, "Race");
  await page.waitForSelector(".racer");
  assert.deepEqual(
    races.map((request) => request.board),
    [["0100", "1110", "0100"]],
  );
});

visit(
  "text that cannot be read gets no answer, and its error goes with it",
  `#play?${START}`,
  async (page) => {
    await edit(page);
    await write(page, "010/11");
    await click(page, "Solve");
    await trouble(page, "rows do not fit together");
    assert.equal(await page.locator("[data-press]").count(), 0);
    await click(page, "Discard the text");
    assert.equal(await page.locator(".notice:visible").count(), 0);
    await click(page, "Solve");
    assert.equal(await page.locator("[data-press]").count(), 2);
  },
  REFUSED,
);

visit(
  "a board pasted after a move of Toggle may start with either kind",
  "#play?board=1100&goal=off&mode=alternate",
  async (page) => {
    await minimum(page);
    await cell(page, 0).click();
    await click(page, "Edit or paste a board");
    await paste(page, "1");
    await reaches(page, "board=1&game=lights_out&goal=off&mode=alternate");
    assert.equal(await minimum(page), 1);
  },
);

visit(
  "the goal survives other states, and any change of it is told",
  "#play?board=RG/GB&game=flipflop&goal=G",
  async (page) => {
    await click(page, "Edit or paste a board");
    await page.selectOption("#edit-states", "2");
    await shows(page, "#message", "The goal is now “all on”");
    await page.selectOption("#edit-states", "3");
    await page.waitForURL(/goal=G$/);

    await page.selectOption("#edit-goal", "0");
    await paste(page, "010/111/010");
    await reaches(page, "board=RGR/GGG/RGR&game=flipflop&goal=R");
    await paste(page, "#./.#");
    await reaches(page, "board=10/01&game=lights_out&goal=off");
    await shows(page, "#message", "It has 2 states. The goal is now “all off”");
  },
  REFUSED,
);

visit(
  "saving a key does not run a refused paste again",
  `#play?${START}`,
  async (page) => {
    await edit(page);
    await paste(page, "012");
    await trouble(page, "“2”");
    await write(page, "");
    await page.selectOption("#edit-states", "3");
    await paste(page, "0x");
    await trouble(page, "“x”");
    const checks = calls(page, "check");
    await click(page, "Key");
    await click(page, "Save");
    await click(page, "Undo");
    await reaches(page, START);
    assert.deepEqual(checks, []);
    assert.equal(await page.locator(".notice:visible").count(), 0);
  },
  REFUSED,
);

visit("a slow paste does not land on the game that Back returns to", `#play?${START}`, async (page) => {
  await minimum(page);
  await click(page, "New Board");
  await page.waitForFunction((start) => !location.hash.endsWith(start), START);
  await click(page, "Edit or paste a board");
  await page.route("**/check*", () => {});
  await Promise.all([page.waitForRequest("**/check*"), paste(page, "0100/1110/0100")]);
  await Promise.all([
    page.waitForEvent("requestfailed", (request) => request.url().includes("v1/check")),
    page.goBack(),
  ]);
  await reaches(page, START);
  assert.equal(await page.inputValue("#edit-text"), "");
});

visit("Back to the race does not show the old board while text waits", `#race?${START}`, async (page) => {
  await page.waitForSelector(".racer");
  await open(page, "Play");
  await edit(page);
  await write(page, "0100/1110/0100");
  await page.goBack();
  await shows(page, "#race-status", "Text is waiting in the editor");
  assert.equal(await page.locator(".racer").count(), 0);
});

visit("a link that is opened over the editor is played", `#play?${START}`, async (page) => {
  await edit(page);
  await page.goto(`${site.url}#play?${PASTED}`);
  await shows(page, "#minimum", /^1$/);
  await cell(page, 5).click();
  await shows(page, "#message", "You won in 1 move");
});

visit("after a win, the link has the puzzle", `#play?${START}&presses=0.8`, async (page) => {
  await shows(page, "#message", "You won");
  await click(page, "Copy link");
  assert.equal(await page.inputValue("#copied-text"), `${site.url}#play?${START}`);
});

visit(
  "the box takes what the API takes",
  `#play?${START}`,
  async (page) => {
    await edit(page);
    const texts = [
      ['{"board":["RRG","RGG"]}', "board=RRG/RGG&game=flipflop&goal=B"],
      [
        '{"id":"1-4","board":["10","01"],"goal":"off","par":2,"meta":{},"wrap":null}',
        "board=10/01&game=lights_out&goal=off",
      ],
      ['{"puzzle":{"board":[[0,3]],"states":5,"goal":"ANY"},"moves":2}', "board=03&states=5&goal=any"],
      [`localhost:8080/#play?${PASTED}`, PASTED],
      [`${site.url}#give-up?${START}&presses=0`, `${START}&presses=0`],
      ['{"board":"nesw","symbols":"NESW","rows":2,"goal":0}', "board=NE/SW&symbols=N,E,S,W&goal=N"],
      ["ss/ww/nn", "board=SS/WW/NN&symbols=N,E,S,W&goal=N"],
      ['{"board":[[3,12]],"symbols":[3,6,9,12],"goal":"6"}', "board=3+12&symbols=3,6,9,12&goal=6"],
      [
        '{"board":["01","10"],"states":3,"buttons":[[0,0,3],[1]]}',
        "board=0110&symbols=0,1,2&goal=2&masks=2,0,0,1/0,1,0,0",
      ],
      ["2x2:edb7,8", "board=10/00&game=lights_out&goal=off"],
      ["2x2:cdb7,8", "board=10/00&game=lights_out&goal=off&buttons=0,1/0,1,3/0,2,3/1,2,3"],
      ['{"board":["010"],"edges":[[0,1],[1,2]]}', "board=010&symbols=0,1&goal=1&masks=1,1,0/1,1,1/0,1,1"],
      [`$ curl -H 'Accept: text/plain' -d '{"board":["110","101","011"],"goal":"off"}' localhost:8080/v1/solve`, START],
      ["curl -d '.#.. ###. .#..' 'localhost:8080/v1/solve?goal=off'", PASTED],
      ['{"board":"110/101/011","goal":"off","timeout_ms":9000,"presses":"0,0","solutions":3}', START],
    ];
    for (const [text, link] of texts) {
      await paste(page, text);
      await reaches(page, link);
    }
  },
  REFUSED,
);

visit("a link takes what the API takes", `#play?${START}`, async (page) => {
  const links = [
    ["board=110/101/011&goal=0", START],
    ["board=110101011&rows=3&goal=OFF", START],
    ["board=10/01&pattern=row-column&wrap=1", "board=10/01&game=lights_out&goal=on&pattern=row_column&wrap=true"],
    ["board=OX/XO&symbols=OX", "board=OX/XO&symbols=O,X&goal=X"],
    ["board=3+12/6+9&symbols=3,6,9,12&goal=any", "board=3+12/6+9&symbols=3,6,9,12&goal=any"],
  ];
  for (const [link, opened] of links) {
    await page.goto("about:blank");
    await page.goto(`${site.url}#play?${link}`);
    await page.waitForFunction(() => history.state?.game);
    await reaches(page, opened);
  }
  assert.deepEqual(await page.locator("#board .cell").allTextContents(), ["3", "12", "6", "9"]);
});

visit(
  "a rule that the page cannot show is refused, and not left out",
  `#play?${START}`,
  async (page) => {
    await edit(page);
    const texts = [
      ['{"board":["01"],"states":4,"reversible":true}', "presses backwards"],
      ['{"board":[[0,0]],"states":"infinite","goal":4}', "cannot show counters"],
      ['{"board":["01"],"costs":[1,2]}', "cannot show costs"],
      ['{"board":[[0]],"states":361,"masks":[[1]]}', "more than 360 positions"],
      ['{"board":["01"],"goal":"off"', "JSON"],
      ['{"board":["01"],"gaol":"off"}', "Did you mean “goal”"],
      ['{"board":["01"],"goal":["101"]}', "The goal does not fit"],
      ['{"board":["01"]}\n{"board":["10"]}', "more than one puzzle"],
    ];
    for (const [text, words] of texts) {
      await paste(page, text);
      await trouble(page, words);
    }
    assert.equal(await lit(page), "110101011");
  },
  { refusals: ["400", "422"] },
);

visit(
  "an unsolvable board of Lit Only has a reason and a repair",
  "#play?board=00/01&mode=lit&goal=on",
  async (page) => {
    await shows(page, "#message", "but in no order that the rules allow");
    await click(page, "Let any cell be pressed");
    await reaches(page, "board=00/01&game=lights_out&goal=on");
    await minimum(page);

    await page.goto(`${site.url}#play?board=1000/0000/0000/0000&mode=lit&goal=off`);
    await shows(page, "#message", "striped cells");
    await click(page, "Use the nearest solvable board");
    await page.waitForURL(/board=0000.*mode=lit$/);
    assert.equal(await minimum(page), 0);
  },
);

visit("Toggle tells of a first press that loses the game", "#play?board=110&goal=off&mode=alternate", async (page) => {
  assert.equal(await minimum(page), 1);
  await cell(page, 2).click();
  await shows(page, "#message.refuted", "After that first move there is no way to the goal");
});

visit(
  "a cube shows its faces, and a press crosses between edges with the same letter",
  "#play?board=_0__/0000/_0__&layout=cube",
  async (page) => {
    await shows(page, "#message", "Edges with the same letter join");
    assert.equal(await page.locator(".cube-face").count(), 6);
    const letters = await page.locator(".cube-seam").allTextContents();
    assert.equal(letters.toSorted().join(""), "aabbccddeeffgg");

    // The letter above the top face is above the rightmost face too, which a press of the top one does reach.
    const above = (x, y) => page.locator(`.cube-seam[style*="--x: ${x}; --y: ${y};"]`).textContent();
    assert.equal(await above(1.5, 0), await above(3.5, 1));
    await cell(page, 1).click();
    assert.equal((await board(page))[7], "on");
  },
);

visit(
  "a pasted line of nine cells, or a call, is refused for its true reason",
  `#play?${START}`,
  async (page) => {
    await edit(page);
    await paste(page, "000110101");
    await trouble(page, "could be a square");
    await paste(page, "np.rot90([[1, 1], [0, 1]])");
    await trouble(page, "“np.rot90”");
    await paste(page, "000110101/");
    await reaches(page, "board=000110101&game=lights_out&goal=off");
  },
  REFUSED,
);
