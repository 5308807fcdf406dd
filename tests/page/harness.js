// Starts the service and Chromium. FLIPFLOP and CHROMIUM name other programs than the usual ones.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const DESKTOP = { width: 1180, height: 760 };
export const PHONE = { width: 360, height: 740 };

export async function startService(...flags) {
  const program = process.env.FLIPFLOP ?? fileURLToPath(new URL("../../target/debug/flipflop", import.meta.url));
  const child = spawn(program, ["serve", "--port", "0", ...flags], { env: {}, stdio: ["ignore", "ignore", "pipe"] });
  process.once("exit", () => child.kill("SIGKILL"));
  const [line] = await once(createInterface(child.stderr), "line");
  return { url: `${/http:\/\/\S+/.exec(line)[0]}/`, stop: () => child.kill("SIGKILL") };
}

/** A proxy that serves the service under a path prefix, and nothing outside it. */
export async function startPrefix(service) {
  const prefix = "/games/flipflop/";
  const proxy = createServer((incoming, outgoing) => {
    if (!incoming.url.startsWith(prefix)) return outgoing.writeHead(404).end();
    const { method, headers } = incoming;
    const forward = (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    const upstream = request(service.url + incoming.url.slice(prefix.length), { method, headers }, forward);
    incoming.pipe(upstream.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${proxy.address().port}${prefix}`, stop: () => proxy.close().closeAllConnections() };
}

export const startBrowser = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
  });
