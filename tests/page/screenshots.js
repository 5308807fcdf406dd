// Takes a picture of each view, at each size and in both schemes, into the folder given.

import { DESKTOP, PHONE, SMALL_PHONE, startBrowser, startService } from "./harness.js";

const service = await startService();
const browser = await startBrowser();
const folder = process.argv[2] ?? ".";

const PLATES = "1,1,0,0,0,0,0/0,1,-1,0,0,0,0/0,0,1,1,0,0,0/0,0,0,1,-1,0,0/0,0,0,0,1,1,0/0,0,0,0,0,1,-1/0,0,0,0,0,0,1";
const LOCK = `board=5235336&symbols=1234567&goal=4&mode=bounded&reversible=true&masks=${PLATES}`;

async function tour(page, shoot) {
  const open = async (address) => {
    await page.goto("about:blank");
    await page.goto(service.url + address);
  };
  await open("#play?board=101100/011010/110011/001101/100110/010011");
  await page.click("#solve");
  await shoot("play", "[data-press]");
  await page.click("#give-up");
  await page.waitForSelector(".racer");
  for (let step = 0; step < 5; step++) await page.click("#replay-step");
  await shoot("race", ".racer");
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

  await page.selectOption("#deal-game", "Linked dials");
  await shoot("menu", "#deal-own");
  await page.click("#deal-own");
  await shoot("statues", "#links button");
  await page.click("#edit");
  await page.selectOption("#deal-shape", "Levers");
  await page.click("text=New Board");
  await page.waitForURL(/down,up/);
  await page.click("#hint");
  await shoot("levers", "#controls [data-press]");
  await open(`#play?${LOCK}`);
  await page.click("#hint");
  await shoot("lock", "#controls [data-press]");
  await page.click("#solve");
  await page.click("#turns .next");
  await shoot("turns", "#turns :checked");
  await page.click("#edit");
  await page.locator("#links").scrollIntoViewIfNeeded();
  await shoot("links", "#links button");

  await page.click("#to-analysis");
  await page.waitForSelector(".growth .series-4 circle >> nth=8");
  await shoot("analysis", ".chart");
  await page.locator(".growth").evaluate((chart) => chart.scrollIntoView());
  await shoot("growth", ".growth");
  await open("docs");
  await shoot("docs", ".opblock");
}

for (const viewport of [SMALL_PHONE, PHONE, DESKTOP]) {
  const page = await browser.newPage({ viewport, reducedMotion: "reduce" });
  await tour(page, async (name, selector) => {
    await page.waitForSelector(selector);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${folder}/${name}-${viewport.width}-${colorScheme}.png` });
    }
  });
}
await browser.close();
service.stop();
