// The links of earlier releases open what they opened then.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { minimum, reaches, site, symbols, visit } from "./visit.js";

visit("links of the first release open the same puzzle", "#play?board=0", async (page) => {
  const links = [
    ["board=110/101/011&goal=off", "board=110/101/011&game=lights_out&goal=off"],
    ["board=BBG/R_G&game=flipflop&goal=any", "board=BBG/R_G&game=flipflop&goal=any"],
    [
      "board=0a0/00_&states=12&goal=b&pattern=knight&wrap=true",
      "board=0a0/00_&states=12&goal=b&pattern=knight&wrap=true",
    ],
    ["board=010100010&goal=off", "board=010100010&game=lights_out&goal=off"],
    ["board=rg%20gb&goal=r&pattern=PLUS", "board=RG/GB&game=flipflop&goal=R"],
  ];
  for (const [link, opened] of links) {
    await page.goto(`${site.url}#play?${link}`);
    await page.waitForURL(`**/#play?${opened}`);
    await page.waitForFunction(() => history.state?.game);
  }
});

visit("links of the second release open the same dials", "#play?board=0", async (page) => {
  const links = [
    ["board=1&symbols=123456789abc&masks=10/-1", "board=1&symbols=1,2,3,4,5,6,7,8,9,a,b,c&goal=c&masks=10/-1"],
    [
      "board=10/01&masks=1,1,0,0/0,1,0,0/0,0,1,0/0,0,0,1",
      "board=1001&symbols=0,1&goal=1&masks=1,1,0,0/0,1,0,0/0,0,1,0/0,0,0,1",
    ],
    ["board=down+up&symbols=down,up&goal=any&masks=1,-1/0,0", "board=down+up&symbols=down,up&goal=any&masks=1,-1/0,0"],
    [
      "board=14&symbols=12345&goal=4&reversible=true&masks=1,1/0,1&presses=-1",
      "board=14&symbols=1,2,3,4,5&goal=4&reversible=true&masks=1,1/0,1&presses=-1",
    ],
  ];
  for (const [link, opened] of links) {
    await page.goto("about:blank");
    await page.goto(`${site.url}#play?${link}`);
    await page.waitForFunction(() => history.state?.game);
    await reaches(page, opened);
  }
});

visit("links of the second release keep their position and minimum", "#play?board=0", async (page) => {
  const records = readFileSync(new URL("../cases/links-0.2.jsonl", import.meta.url), "utf8");
  for (const line of records.trim().split("\n")) {
    const then = JSON.parse(line);
    await page.goto("about:blank");
    await page.goto(site.url + then.link);
    const now = {
      ...then,
      minimum: await minimum(page),
      moves: Number(await page.textContent("#moves")),
      cells: (await symbols(page.locator("#board .cell:visible, #dials .gauge:visible"))).join(" "),
    };
    assert.deepEqual(now, then);
  }
});
