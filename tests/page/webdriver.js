// Drives Debian's Firefox and WebKit, which Playwright cannot, by the W3C's WebDriver protocol.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { answering, freePort } from "./harness.js";

const PATIENCE_MS = 30_000;
/** The key under which the protocol gives an element. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** How to start each browser's driver on a port, and what to ask of it. */
export const BROWSERS = {
  Firefox: {
    command: (port) => ["geckodriver", "--port", port, "--websocket-port", 0],
    capabilities: () => ({
      "moz:firefoxOptions": {
        binary: execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim(),
        args: ["-headless"],
      },
    }),
  },
  // It has no headless mode, and so gets a screen of its own.
  WebKit: {
    command: (port) => ["xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${port}`],
    capabilities: () => ({}),
  },
};

/** Opens a browser for as long as the test of this `context` lasts. */
export async function drive({ command, capabilities }, context) {
  const port = await freePort();
  const [program, ...flags] = command(port).map(String);
  // The driver leads a group of processes, so that the browser ends with it.
  const driver = spawn(program, flags, { stdio: "ignore", detached: true });
  let url = `http://127.0.0.1:${port}`;

  async function send(method, path, body) {
    const response = await fetch(url + path, {
      method,
      headers: { "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.error}: ${value?.message}`);
    return value;
  }
  context.after(async () => {
    await send("DELETE", "").catch(() => {});
    process.kill(-driver.pid);
  });
  await answering(`${url}/status`);
  const { sessionId } = await send("POST", "/session", { capabilities: { alwaysMatch: capabilities() } });
  url += `/session/${sessionId}`;
  await send("POST", "/timeouts", { implicit: PATIENCE_MS });

  const find = async (value) => (await send("POST", "/element", { using: "css selector", value }))[ELEMENT];
  const run = (script, ...args) => send("POST", "/execute/sync", { script: `return (${script})(...arguments)`, args });
  return {
    run,
    goto: (address) => send("POST", "/url", { url: address }),
    reload: () => send("POST", "/refresh", {}),
    click: (selector) => eventually(async () => send("POST", `/element/${await find(selector)}/click`, {})),
    type: async (selector, text) => send("POST", `/element/${await find(selector)}/value`, { text }),
    shows: (selector, text) =>
      eventually(async () => {
        const seen = await run((selector) => document.querySelector(selector)?.textContent, selector);
        assert.ok(seen?.includes(text), `${selector} has “${seen}”, and not “${text}”`);
      }),
  };
}

/** A driver does not wait for the page to be ready, so a step is tried until it works. */
async function eventually(step) {
  const end = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await step();
    } catch (error) {
      if (Date.now() > end) throw error;
      await setTimeout(50);
    }
  }
}
