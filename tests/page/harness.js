// Starts the service, nginx and Chromium. FLIPFLOP and CHROMIUM name other programs than the usual ones.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const DESKTOP = { width: 1366, height: 657 };
export const PHONE = { width: 390, height: 664 };
export const SMALL_PHONE = { width: 320, height: 568 };

export async function startService(...flags) {
  const program = process.env.FLIPFLOP ?? fileURLToPath(new URL("../../target/debug/flipflop", import.meta.url));
  const child = spawn(program, ["serve", "--port", "0", ...flags], { env: {}, stdio: ["ignore", "ignore", "pipe"] });
  process.once("exit", () => child.kill("SIGKILL"));
  const [line] = await once(createInterface(child.stderr), "line");
  return { url: `${/http:\/\/\S+/.exec(line)[0]}/`, stop: (signal = "SIGKILL") => child.kill(signal) };
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Waits until an address answers at all. */
export async function answering(url) {
  for (let tries = 0; !(await fetch(url).catch(() => tries > 600)); tries++)
    await new Promise((done) => setTimeout(done, 50));
}

/** nginx with deploy/nginx.conf, serving the service under a path prefix, and nothing outside it. */
export async function startPrefix(service) {
  const [folder, port, prefix] = [mkdtempSync(`${tmpdir()}/flipflop-nginx-`), await freePort(), "/games/flipflop/"];
  const site = readFileSync(new URL("../../deploy/nginx.conf", import.meta.url), "utf8")
    .replace("flipflop:8080", new URL(service.url).host)
    .replace("listen 8080", `listen 127.0.0.1:${port}`)
    .replace("location / {", `location ${prefix} {`)
    .replace("http://replicas;", "http://replicas/;");
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${kind};`)
    .join(" ");
  writeFileSync(
    `${folder}/nginx.conf`,
    `daemon off; master_process off; pid pid; events {} http { access_log off; ${folders} ${site} }`,
  );
  const child = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "errors"], { stdio: "ignore" });
  const stop = () => [child.kill("SIGKILL"), rmSync(folder, { recursive: true, force: true })];
  process.once("exit", stop);
  const url = `http://127.0.0.1:${port}${prefix}`;
  await answering(url);
  return { url, stop };
}

export const startBrowser = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
  });
