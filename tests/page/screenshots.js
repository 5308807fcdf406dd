// Takes a picture of each view, at both sizes and in both schemes, into the folder given.

import { DESKTOP, PHONE, startBrowser, startService } from "./harness.js";

const [service, browser, folder] = [await startService(), await startBrowser(), process.argv[2] ?? "."];
const PUZZLE = "board=101100/011010/110011/001101/100110/010011";

for (const [size, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  for (const colorScheme of ["light", "dark"]) {
    const page = await browser.newPage({ viewport, colorScheme, reducedMotion: "reduce" });
    const shoot = (name, fullPage = true) =>
      page.screenshot({ path: `${folder}/${name}-${size}-${colorScheme}.png`, fullPage });
    await page.goto(`${service.url}#play?${PUZZLE}`);
    await page.click("#solve");
    await page.waitForSelector("[data-mark]");
    await shoot("play");
    await page.click("#to-give-up");
    await page.getByText(/^5 of/).first().waitFor();
    await shoot("give-up");
    await page.click("#to-analysis");
    await page.waitForSelector(".chart");
    await page.setViewportSize({ ...viewport, height: size === "phone" ? 1500 : 1000 });
    await shoot("analysis", false);
    await page.setViewportSize(viewport);
    await page.goto(`${service.url}#play?board=RGBRR/GG_BR/BRGGB/RRBGR/GBRRG&game=flipflop`);
    await page.click("#edit");
    await page.waitForSelector('[data-symbol="hole"]');
    await page.waitForLoadState("networkidle");
    await shoot("edit");
  }
}
await browser.close();
service.stop();
