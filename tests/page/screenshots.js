// Takes a picture of each view, at both sizes and in both schemes, into the folder given.

import { DESKTOP, PHONE, startBrowser, startService } from "./harness.js";

const [service, browser, folder] = [await startService(), await startBrowser(), process.argv[2] ?? "."];
const PUZZLE = "board=101100/011010/110011/001101/100110/010011";

for (const [size, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  for (const colorScheme of ["light", "dark"]) {
    const page = await browser.newPage({ viewport, colorScheme, reducedMotion: "reduce" });
    const shoot = async (name, selector) => {
      await page.waitForSelector(selector);
      await page.screenshot({ path: `${folder}/${name}-${size}-${colorScheme}.png` });
    };
    const open = (address) => page.goto("about:blank").then(() => page.goto(service.url + address));
    await open(`#play?${PUZZLE}`);
    await page.click("#solve");
    await shoot("play", "[data-press]");
    await page.click("#to-give-up");
    await page.waitForSelector(".racer");
    for (let step = 0; step < 5; step++) await page.click("#replay-step");
    await shoot("give-up", ".racer");
    await open("#play?board=RGBRR/GG_BR/BRGGB/RRBGR/GBRRG&game=flipflop");
    await page.click("#edit");
    await shoot("edit", '[data-symbol="hole"]');
    await open("#play?board=10000/00110/00000/01000/00001&goal=off");
    await page.focus("#board .cell");
    await page.keyboard.press("ArrowRight");
    await shoot("unsolvable", "[data-weight]");
    for (const game of ["Hexagons", "Cube"]) {
      await page.selectOption("#deal-game", game);
      await page.click("text=New Board");
      await page.waitForURL(game === "Cube" ? /cube/ : /hex/);
      await page.click("#solve");
      await shoot(game.toLowerCase(), "[data-press]");
    }
    await page.click("#to-analysis");
    await page.waitForSelector(".growth .series-4 circle >> nth=8");
    await shoot("analysis", ".chart");
    await page.locator(".growth").evaluate((chart) => chart.scrollIntoView());
    await shoot("growth", ".growth");
    await open("docs");
    await shoot("docs", ".opblock");
  }
}
await browser.close();
service.stop();
