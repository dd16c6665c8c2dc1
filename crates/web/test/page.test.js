// "Download as a page", and the whole site as one file, which ZEDDY_PAGE names.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { DESKTOP, button, says, shows } from "./browser.js";
import { address, files, framePage, otherAddress } from "./server.js";
import { COUNTER, KEY_NAMER, downloadPage, downloaded, drop, dropAll, folder, link, menu, read, screenshot, visit, write, zeddy } from "./visit.js";

const NAME = "</script><b>";

/** The files that a page holds, by name. */
function heldIn(path) {
  const scripts = readFileSync(path, "utf8").matchAll(/<script type="application\/gzip" data-zeddy-file="([^"]*)">([\w+/=]*)</g);
  return Object.fromEntries([...scripts].map(([, name, text]) => [name, gunzipSync(Buffer.from(text, "base64"))]));
}

async function playOffline(page, path) {
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(path).href);
  await page.locator(".cover").click();
}

visit("a downloaded page shows its picture, and plays with its settings from a file and in a sandbox", DESKTOP, link(KEY_NAMER), async (page) => {
  await page.fill("#listing", `1 PRINT "${NAME}";PEEK 16389\n${KEY_NAMER}`);
  await button(page, "Run").click();
  await shows(page, "</SCRIPT><B>128");
  await menu(page, "Machine", "RAM", "2K");
  await shows(page, "</SCRIPT><B>72");
  await menu(page, "Typing and game keys", "Arrows: Q A O P M");
  await page.keyboard.press("F1");
  await shows(page, "</SCRIPT><B>72");
  await page.fill("#title", NAME);
  const path = await downloadPage(page);
  await page.getByText(`Downloaded script-b.html, which plays ${NAME}.`).waitFor();
  files.set("game.html", readFileSync(path));

  const play = async (game) => {
    await game.getByText(`Play ${NAME}`).waitFor();
    const inkedPixels = await game.locator(".poster").evaluate(async (image) => {
      await image.decode();
      const canvas = new OffscreenCanvas(320, 240).getContext("2d");
      canvas.drawImage(image, 0, 0);
      return canvas.getImageData(0, 0, 320, 240).data.filter((level, at) => at % 4 === 0 && level < 64).length;
    });
    assert.ok(inkedPixels > 100 && inkedPixels < 1000, `${inkedPixels} pixels of ink`);
    await screenshot(page, "a downloaded page before it starts");
    await game.locator(".cover").click();
    await shows(game, "</SCRIPT><B>72");
    await says(game, "arrows");
    await page.keyboard.press("ArrowLeft");
    await shows(game, "KEY O");
    assert.equal(await game.locator("b").count(), 0);
  };
  // Nothing that this browser has stored may stand in for what the page holds.
  await page.goto(`${address}icon.svg`);
  await page.evaluate(() => localStorage.clear());
  await page.goto(address + framePage("host", `${otherAddress}game.html`, 'sandbox="allow-scripts"'));
  await page.context().setOffline(true);
  await play(page.frameLocator("iframe"));
  await page.goto(pathToFileURL(path).href);
  await play(page);
  assert.equal(await page.title(), NAME);
});

visit("a page holds the files that came with the program, but no ROM by any name", DESKTOP, "", async (page) => {
  const rom = readFileSync(new URL("../../../roms/zeddy.rom", import.meta.url)).fill(77, 8191);
  write("part2.bas", '10 PRINT "SECOND PART ";PEEK 8191\n');
  zeddy("build", "part2.bas", "--autostart", "10", "-o", "part2.p");
  await shows(page, "YOUR MOVE");
  await dropAll(page, { [`${NAME}.bas`]: '10 PRINT "FIRST ";PEEK 8191\n20 INPUT A\n30 LOAD "PART2"\n' });
  await shows(page, "FIRST");
  await downloadPage(page);
  await page.getByText(`which plays ${NAME}.`).waitFor();
  await dropAll(page, { "part1.bas": '10 PRINT "FIRST ";PEEK 8191\n20 INPUT A\n30 LOAD "PART2"\n', "part2.p": read("part2.p"), "mine.rom": rom, "spare.bin": rom });
  await shows(page, "FIRST 77");
  const path = await downloadPage(page);
  await page.getByText(/leaves out .*spare.bin.* does not hold your ROM/).waitFor();
  assert.deepEqual(Object.keys(heldIn(path)), ["part1.bas", "part2.p", "zeddy.wasm"]);
  await playOffline(page, path);
  await shows(page, "FIRST 0");
  await page.keyboard.type("1\n");
  await shows(page, "SECOND PART 0");
});

visit("a page holds a tape's chosen program, or the lines that have been typed since", DESKTOP, "", async (page) => {
  write("other.bas", '10 PRINT "THE OTHER"\n');
  zeddy("convert", "counter.p", "counter.p81");
  zeddy("convert", "other.bas", "other.p81");
  await shows(page, "YOUR MOVE");
  await drop(page, "both.p81", Buffer.concat([read("counter.p81"), read("other.p81")]));
  await page.locator(".rows button", { hasText: "2 OTHER" }).click();
  await shows(page, "THE OTHER");
  await playOffline(page, await downloadPage(page));
  await shows(page, "THE OTHER");
  await page.keyboard.type('20 print "and more"\nrun\n');
  await shows(page, /THE OTHER\s+AND MORE/);
  // A page can make a page.
  await playOffline(page, join(folder, await downloaded(page, () => menu(page, "Download as a page"))));
  await shows(page, /THE OTHER\s+AND MORE/);
});

visit("the site as one file runs a listing and publishes it, with no network", { ...DESKTOP, offline: true }, pathToFileURL(process.env.ZEDDY_PAGE), async (page) => {
  await shows(page, "YOUR MOVE");
  const fifteen = await downloadPage(page);
  await page.fill("#listing", COUNTER);
  await button(page, "Run").click();
  await shows(page, "COUNT 0");
  await playOffline(page, await downloadPage(page));
  await shows(page, "COUNT 0");
  await page.keyboard.type("6\n");
  await shows(page, "COUNT 6");
  await playOffline(page, fifteen);
  await button(page, "Hint").waitFor();
  await menu(page, "Reset the machine");
  await menu(page, "Download as a page");
  await says(page, "The machine holds no program");
});
