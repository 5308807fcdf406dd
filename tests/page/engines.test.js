// A short path through each view, in the browsers that are not Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startService } from "./harness.js";
import { BROWSERS, drive } from "./webdriver.js";

const LOCK = "board=14&symbols=1,2,3,4,5&goal=4&mode=bounded&reversible=true&masks=1,1/0,1";

for (const [name, browser] of Object.entries(BROWSERS)) {
  test(`in ${name} a board and a lock are won, raced and analysed`, async (context) => {
    const service = await startService();
    context.after(() => service.stop());
    const page = await drive(browser, context);

    await page.goto(`${service.url}#play?board=00/00&goal=off`);
    await page.shows("#minimum", "0");
    const colours = await page.run(() =>
      [document.body, document.getElementById("board")].map((part) => getComputedStyle(part).backgroundColor),
    );
    assert.deepEqual(colours, ["rgb(242, 244, 249)", "rgb(27, 33, 51)"]);
    await page.click("#edit");
    await page.type("#edit-text", "110/101/011");
    await page.reload();
    await page.click("#solve");
    await page.shows("#message", "2 presses, the proven minimum");
    await page.click("#board [data-press]");
    await page.click("#to-race");
    await page.shows("#race-status", "The proven minimum is 1 move.");
    await page.click("#to-play");
    await page.click("#board [data-press]");
    await page.shows("#message", "You won in 2 moves");

    await page.goto(`${service.url}#play?${LOCK}`);
    await page.shows("#minimum", "6");
    await page.click("#solve");
    for (const moves of ["3", "6"]) {
      await page.click("#turns .next");
      await page.shows("#moves", moves);
    }

    await page.click("#to-analysis");
    await page.shows("#charts", "Median moves");
    await page.click(".links a");
    await page.shows("#docs", "/v1/solve");
  });
}
