// What the tests share. ZEDDY_SCREENSHOTS names a folder for a picture of each test.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { button, launchChromium } from "./browser.js";
import { address, files, stopServer } from "./server.js";

/** In milliseconds. It is generous, for a busy machine. */
export const TIMEOUT = Number(process.env.ZEDDY_TIMEOUT ?? 240_000);
export const COUNTER = '10 LET N=0\n20 CLS\n30 PRINT "COUNT ";N\n40 INPUT A\n50 LET N=N+A\n60 GOTO 20\n';
export const KEY_NAMER = '10 IF INKEY$="" THEN GOTO 10\n20 PRINT "KEY ";INKEY$;\n30 IF INKEY$<>"" THEN GOTO 30\n40 GOTO 10\n';

export const folder = mkdtempSync(join(tmpdir(), "zeddy-web-"));
const browser = await launchChromium();
after(async () => {
  await browser.close();
  stopServer();
  rmSync(folder, { recursive: true });
});

export const read = (name) => readFileSync(join(folder, name));
export function write(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}
export const zeddy = (...args) => execFileSync(process.env.ZEDDY_COMMAND, args, { cwd: folder, encoding: "utf8", stdio: "pipe", env: { ZEDDY_HOME: folder } });
write("counter.bas", COUNTER);
zeddy("build", "counter.bas", "-o", "counter.p");
files.set("counter.p", read("counter.p"));

/** A test with a fresh browser profile. No page may throw, or ask another host for anything. */
export function visit(name, device, path, play) {
  test(name, async () => {
    const page = await (await browser.newContext(device)).newPage();
    page.setDefaultTimeout(TIMEOUT);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || new URL(request.url()).port === new URL(address).port || faults.push(request.url()));
    try {
      await page.goto(new URL(path, address).href);
      await play(page);
    } finally {
      await screenshot(page, name);
      await page.context().close();
      assert.deepEqual(faults, []);
    }
  });
}
export const link = (listing) => `#${new URLSearchParams({ listing })}`;

export async function dropAll(page, files, target = ".screen") {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]));
  await page.locator(target).dispatchEvent("drop", { dataTransfer });
}
export const drop = (page, name, bytes) => dropAll(page, { [name]: bytes });

export async function choose(page, opener, path) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), opener.click()]);
  await chooser.setFiles(path);
}

export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  await download.saveAs(join(folder, download.suggestedFilename()));
  return download.suggestedFilename();
}

export async function menu(page, ...rows) {
  await button(page, "Menu").click();
  for (const row of rows) await page.locator(".rows button", { has: page.locator(".name").getByText(row, { exact: true }) }).click();
}

/** Puts a finger on the middle of each, until the function that it gives is called. */
export async function touch(page, ...targets) {
  const session = await page.context().newCDPSession(page);
  const boxes = await Promise.all(targets.map((target) => target.boundingBox()));
  const touchPoints = boxes.map(({ x, y, width, height }, id) => ({ x: x + width / 2, y: y + height / 2, id }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  return () => session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

export async function screenshot(page, name) {
  if (process.env.ZEDDY_SCREENSHOTS) await page.screenshot({ path: join(process.env.ZEDDY_SCREENSHOTS, `${name.replace(/\W+/g, "-")}.png`) });
}

export async function tap(player, ...keys) {
  for (const name of keys) await button(player, name).tap();
}

/** Gives a reply to INPUT, by the keys that the device has. */
export const enter = (page, device, text) => (device.hasTouch ? tap(page, ...text, "NEW LINE") : page.keyboard.type(`${text}\n`));

/** Presses the site's button, and gives the page's file. */
export const downloadPage = async (page) => join(folder, await downloaded(page, () => button(page, "Download as a page").click()));
