// The built site on a server of its own, and Chromium to visit it with.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
/** The site must work from any folder. */
const FOLDER = "/some/folder/";
const FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

/** The site's files, by name. Tests add their own. */
export const files = new Map(readdirSync(process.env.ZEDDY_SITE).map((name) => [name, readFileSync(join(process.env.ZEDDY_SITE, name))]));
export const gzippedBytes = [...files.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);

const server = createServer((request, response) => {
  const path = decodeURIComponent(request.url.split("?")[0]);
  const name = path.slice(FOLDER.length) || "index.html";
  if (!path.startsWith(FOLDER) || !files.has(name)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(files.get(name));
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const address = `http://127.0.0.1:${server.address().port}${FOLDER}`;

const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
export const browser = await chromium.launch({ executablePath, args: FLAGS, timeout: 600_000 });

export async function close() {
  await browser.close();
  server.close();
}

/** Waits until the screen, as a screen reader has it, holds this text. */
export const shows = (player, text) => player.locator("[role=log]", { hasText: text }).waitFor({ state: "attached" });
export const says = (player, text) => player.locator(".panel", { hasText: text }).waitFor();
export const button = (player, name) => player.getByRole("button", { name, exact: true });
