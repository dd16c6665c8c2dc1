// Phones, and screen readers.

import assert from "node:assert/strict";
import { DESKTOP, PHONE, button, says, shows } from "./browser.js";
import { KEY_NAMER, drop, link, tap, touch, visit } from "./visit.js";

visit("two fingers hold SHIFT and a key, and the pad steers", PHONE, link(KEY_NAMER), async (page) => {
  await says(page, "arrows");
  let lift = await touch(page, button(page, "SHIFT"), button(page, "B"));
  await shows(page, "KEY *");
  await lift();
  await button(page, "Pad").tap();
  lift = await touch(page, page.locator(".cross span").nth(2));
  await shows(page, "KEY 8");
  await lift();
});

visit("a tapped SHIFT goes with the next key at INKEY$", PHONE, link(KEY_NAMER), async (page) => {
  await says(page, "arrows");
  await tap(page, "SHIFT", "B");
  await shows(page, "KEY *");
  await tap(page, "B");
  await shows(page, "KEY *KEY B");
});

visit("the tip is for the touch keys, and RUBOUT repeats", PHONE, link("10 STOP\n"), async (page) => {
  await says(page, "P is PRINT");
  await tap(page, "P", "SHIFT", "P", ..."HELLO");
  await shows(page, 'PRINT "HELLO');
  await page.locator(".keyboard[data-cursor=Letter]").waitFor();
  await tap(page, "SHIFT");
  const lift = await touch(page, button(page, "0"));
  // The text would not do, since the line leaves the screen for a moment after every key.
  await page.locator(".keyboard[data-cursor=Keyword]").waitFor();
  await lift();
  await tap(page, "P", "7", "NEW LINE");
  await shows(page, /^7\s/);
});

visit("the pad is set up by touch", PHONE, link(KEY_NAMER), async (page) => {
  await says(page, "arrows");
  await tap(page, "Pad", "Set up", ..."IKJLM");
  await page.locator(".cross span").nth(1).tap();
  await shows(page, "KEY J");
});

visit("a screen reader is told of the gap, of each key's symbols, and of a screen that waits at INKEY$", PHONE, "", async (page) => {
  await shows(page, "YOUR MOVE");
  const gap = page.locator("[aria-live=polite]", { hasText: /^The gap is in row [1-4], column [1-4]\.$/ });
  const [row, column] = (await gap.textContent()).match(/\d/g).map(Number);
  const screen = (await page.locator("[role=log]").textContent()).split("\n").map((line) => line.padEnd(32));
  assert.equal(screen[2 * row].slice(13 + 3 * column, 15 + 3 * column), "  ");

  const description = (name) => button(page, name).evaluate((key) => key.getRootNode().getElementById(key.getAttribute("aria-describedby")).textContent);
  assert.equal(await description("P"), "keyword PRINT, with SHIFT quote, function TAB");
  assert.equal(await description("0"), "with SHIFT RUBOUT");

  await drop(page, "wait.bas", `1 PRINT "PRESS A KEY"\n${KEY_NAMER}`);
  await page.locator("[role=log][aria-live=polite]", { hasText: "PRESS A KEY" }).waitFor({ state: "attached" });
});

visit("the focus goes to the screen when its button goes", DESKTOP, link("10 STOP\n20 PRINT 42\n30 INPUT A\n"), async (page) => {
  await button(page, "CONT").focus();
  await page.keyboard.press("Enter");
  await shows(page, "42");
  await page.locator(".screen:focus").waitFor();
});
