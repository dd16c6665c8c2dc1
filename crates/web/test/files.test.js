// Files that come into the page, go out of it, and are kept in the browser.

import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { DESKTOP, PHONE, button, says, shows } from "./browser.js";
import { COUNTER, choose, downloaded, drop, dropAll, enter, folder, link, menu, read, visit, write, zeddy } from "./visit.js";

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  visit(`${size}: a dropped tape runs, and its state outlasts a reload`, device, "", async (page) => {
    await shows(page, "YOUR MOVE");
    await drop(page, "counter.p", read("counter.p"));
    await shows(page, "COUNT 0");
    for (const count of [7, 14]) {
      await enter(page, device, "7");
      await shows(page, `COUNT ${count}`);
      await button(page, "Save state").click();
      await says(page, "Saved slot 1");
    }
    await page.reload();
    await shows(page, "YOUR MOVE");
    await drop(page, "counter.p", read("counter.p"));
    await shows(page, "COUNT 0");
    await button(page, "Load state").click();
    await shows(page, "COUNT 14");
  });
}

visit("SAVE downloads a tape that the native zeddy lists", DESKTOP, link('10 PRINT "KEPT"\n'), async (page) => {
  await shows(page, "KEPT");
  const keepsCopy = (wanted) => page.waitForFunction((wanted) => Object.keys(localStorage).some((key) => /undo.*\.p$/.test(key)) === wanted, wanted);
  await page.keyboard.type("20 rem typed\n");
  await keepsCopy(true);
  const name = await downloaded(page, () => page.keyboard.type('save "mine"\n'));
  assert.match(name, /^mine\.p$/i);
  assert.match(zeddy("list", name), /10 PRINT "KEPT"/);
  await keepsCopy(false);
});

visit("of files that are dropped together, one runs and LOAD finds the others", DESKTOP, "", async (page) => {
  await shows(page, "YOUR MOVE");
  write("part2.bas", '10 PRINT "SECOND PART"\n');
  zeddy("build", "part2.bas", "--autostart", "10", "-o", "part2.p");
  await dropAll(page, { "part2.p": read("part2.p"), "about.txt": "Two parts.", "part1.bas": '10 LOAD "PART2"\n' });
  await shows(page, "SECOND PART");
});

visit("a listing's included file is found among the files dropped with it", DESKTOP, "", async (page) => {
  await shows(page, "YOUR MOVE");
  const listing = "#!include code.bin\n1 REM\n10 PRINT USR 16514\n20 GOTO 20\n";
  await drop(page, "game.bas", listing);
  await says(page, "no such file beside the listing");
  // LD BC,4321; RET
  await dropAll(page, { "code.bin": [0x01, 0xe1, 0x10, 0xc9], "game.bas": listing });
  await shows(page, "4321");
});

visit("a .rom file is run if it is a cartridge, and refused if it is nothing", DESKTOP, "", async (page) => {
  await shows(page, "YOUR MOVE");
  await drop(page, "short.rom", "ROM");
  await says(page, "short.rom: ");
  await drop(page, "long.rom", Buffer.alloc(70_000));
  await says(page, /long.rom: .*70000/);
  // LD BC,0; LD A,"C"; RST $10; RET
  const cartridge = Buffer.alloc(8192);
  cartridge.set([0x01, 0, 0, 0x3e, 0x28, 0xd7, 0xc9]);
  await drop(page, "letter.rom", cartridge);
  await shows(page, /^C\s/);
  await says(page, "TS1500");
});

visit("a listing reads the same in each encoding", DESKTOP, "", async (page) => {
  await shows(page, "YOUR MOVE");
  const encodings = {
    "UTF 8": (text) => Buffer.from(text),
    "MARKED": (text) => Buffer.from(`\uFEFF${text}`),
    "UTF 16LE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
    "UTF 16BE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
    "WEB PAGE": (text) => Buffer.from(`<html><pre>${text.replace("“", "&ldquo;").replace("”", "&#x22;").replace("£", "&pound;")}</pre></html>`),
    "WINDOWS": (text) => Buffer.from(text.replace("“", "\x93").replace("”", "\x94"), "latin1"),
  };
  for (const [name, encode] of Object.entries(encodings)) {
    await drop(page, "price.bas", encode(`10 PRINT “${name} £5”\r\n`));
    await shows(page, `${name} £5`);
  }
});

visit("a state goes to the native zeddy and back", DESKTOP, "#tape=counter.p", async (page) => {
  await shows(page, "COUNT 0");
  await page.keyboard.type("5\n");
  await shows(page, "COUNT 5");
  const name = await downloaded(page, () => menu(page, "States and rewind", "Download a state"));
  assert.match(zeddy("run", "--headless", "--state", name, "--input", "6", "--frames", "200", "--save-state", "back.state"), /COUNT 11/);
  await choose(page, button(page, "Open"), join(folder, "back.state"));
  await shows(page, "COUNT 11");
  await page.keyboard.type("1\n");
  await shows(page, "COUNT 12");
});

visit("the game goes on after bad files, failed downloads and full storage", DESKTOP, "#tape=counter.p", async (page) => {
  await shows(page, "COUNT 0");
  await drop(page, "<img src=x>.p", read("counter.p").subarray(0, 150));
  await says(page, "<img src=x>.p: ");
  assert.equal(await page.locator("img").count(), 0);
  truncateSync(write("huge.wav", ""), 200 << 20);
  await choose(page, button(page, "Open"), join(folder, "huge.wav"));
  await says(page, "huge.wav is too large");
  await page.evaluate(() => (location.hash = "tape=missing.p"));
  await says(page, "missing.p could not be downloaded: the server said 404");
  await page.evaluate(() => (location.hash = `tape=http://localhost:${location.port}/counter.p`));
  await says(page, "loads nothing from other sites");
  await page.evaluate(() => {
    for (let length = 1 << 23; length > 16; length >>= 1) {
      try {
        localStorage.setItem(length, "x".repeat(length));
      } catch {
        // A shorter one may fit.
      }
    }
  });
  await button(page, "Save state").click();
  await says(page, "storage for the site is full");
  await page.keyboard.type("8\n");
  await shows(page, "COUNT 8");
});

visit("a chosen ROM outlasts a reload", DESKTOP, link("10 PRINT PEEK 8191\n"), async (page) => {
  // The last byte is the foot of the Z, so this is still a firmware that works.
  const rom = readFileSync(new URL("../../../roms/zeddy.rom", import.meta.url)).fill(77, 8191);
  await says(page, "0/10");
  await menu(page, "Machine", "ROM", "A ROM file");
  await choose(page, page.getByText("Choose a ROM from this device"), write("mine.rom", rom));
  await shows(page, "77");
  // One that is refused, here for its size, must not take its place.
  await drop(page, "mine.rom", rom.subarray(0, 5000));
  await says(page, "mine.rom");
  await page.reload();
  await shows(page, "77");
});

visit("two files of one name have their own slots, and a game is undone and carried on", DESKTOP, "", async (page) => {
  await shows(page, "YOUR MOVE");
  await drop(page, "game.bas", COUNTER);
  await shows(page, "COUNT 0");
  await page.keyboard.type("5\n");
  await shows(page, "COUNT 5");
  await button(page, "Save state").click();
  await drop(page, "game.bas", '10 PRINT "ANOTHER"\n');
  await shows(page, "ANOTHER");
  await button(page, "Load state").click();
  await says(page, "Slot 1 is empty");
  await page.keyboard.press("Control+z");
  await shows(page, "COUNT 5");
  await page.keyboard.type("1\n");
  await shows(page, "COUNT 6");
  await page.reload();
  await button(page, "Go on with it").click();
  await shows(page, "COUNT 6");
});

visit("colours and the card's files are found among the files dropped with a program", DESKTOP, "", async (page) => {
  await shows(page, "YOUR MOVE");
  const listing = '10 LOAD "DATA.BIN;30000"\n20 PRINT "GOT ";PEEK 30000\n';
  await dropAll(page, { "game.bas": listing, "game.col": Buffer.alloc(1024, 0x61).fill(0x07, 0, 8), "data.bin": [42] });
  await shows(page, "GOT 42");
  await says(page, "game.col");
});

visit("messages speak of downloads and opened files", DESKTOP, link('10 LOAD "NONE"\n'), async (page) => {
  await says(page, "or among the files that were opened");
  await drop(page, "noise.dat", Buffer.alloc(400, "\x01\x02\xc8\0", "latin1"));
  await says(page, "a recording (.wav)");
  await page.keyboard.press("F12");
  await says(page, "Downloaded listing-1.png");
});
