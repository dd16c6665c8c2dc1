// The site's listing box.

import assert from "node:assert/strict";
import { DESKTOP, PHONE, button, shows } from "./browser.js";
import { address } from "./server.js";
import { downloaded, dropAll, link, read, visit } from "./visit.js";

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  visit(`${size}: a listing's error is shown by its line, and the listing outlasts a reload`, device, "", async (page) => {
    await shows(page, "YOUR MOVE");
    await page.fill("#listing", '10 PRINT "FINE"\n20 PRINT (1+\n');
    await page.reload();
    await shows(page, "YOUR MOVE");
    await button(page, "Run").click();
    await page.locator("#errors .error", { hasText: "Row 2: 20 PRINT (1+" }).waitFor();
    await shows(page, "YOUR MOVE");
    await page.fill("#listing", "10 LET SCORE=1\n20 PRINT SCROE\n");
    await page.locator("#errors .warning", { hasText: "did you mean `SCORE`?" }).waitFor();
    await page.fill("#listing", '10 PRINT "FINE"\n20 PRINT (1+2)\n');
    await button(page, "Run").click();
    await shows(page, /FINE\s+3/);
    assert.equal(await page.locator("#errors li").count(), 0);
  });
}

visit("neither a link nor another tab costs a listing that was typed", DESKTOP, "", async (page) => {
  const box = (tab) => tab.locator("#listing");
  const drafts = () => page.evaluate(() => Object.entries(localStorage).flatMap(([key, it]) => (key.includes("draft") ? it.replace(/^\d+ /, "") : [])).sort());
  await shows(page, "YOUR MOVE");
  // This is how the first release kept its one draft.
  await page.evaluate(() => localStorage.setItem("zeddy:/browser/draft.bas", "1 10 REM MINE"));
  await page.reload();
  await shows(page, "YOUR MOVE");
  const other = await page.context().newPage();
  await other.goto(address);
  await shows(other, "YOUR MOVE");
  assert.equal(await box(other).inputValue(), "10 REM MINE");
  await box(other).fill("10 REM MINE TOO");
  await box(page).fill("10 REM MINE ALSO");
  await other.close();
  await page.goto(address + link("10 PRINT 77"));
  await shows(page, "77");
  await box(page).fill("10 PRINT 78");
  assert.deepEqual(await drafts(), ["10 PRINT 78", "10 REM MINE ALSO", "10 REM MINE TOO"]);
  await page.locator("#drafts").selectOption({ label: "10 REM MINE TOO" });
  await page.reload();
  await shows(page, "YOUR MOVE");
  assert.equal(await box(page).inputValue(), "10 REM MINE TOO");
});

visit("keys that are typed while the module downloads stay in the box", DESKTOP, "icon.svg", async (page) => {
  let arrive;
  const arrived = new Promise((resolve) => (arrive = resolve));
  await page.route("**/zeddy.wasm", (route) => arrived.then(() => route.continue()));
  await page.goto(address, { waitUntil: "domcontentloaded" });
  await page.locator("#listing").click();
  await page.keyboard.type("10 REM EARLY");
  arrive();
  await shows(page, "YOUR MOVE");
  await page.keyboard.type(" AND LATE");
  assert.equal(await page.locator("#listing").inputValue(), "10 REM EARLY AND LATE");
});

visit("the box has row numbers and colours, and a click on an error brings it into view", DESKTOP, "", async (page) => {
  await shows(page, "YOUR MOVE");
  const rows = Array.from({ length: 200 }, (_, at) => `${at + 1} PRINT "ROW";${at === 149 ? `"${"X".repeat(80)}";(1+` : "PI"}`);
  await page.fill("#listing", rows.join("\n"));
  await page.locator("#listing").evaluate((box) => box.scrollTo(0, 0));
  await page.locator("#errors .error", { hasText: "Row 150" }).click();
  const first = page.locator("#rows > div").first();
  assert.deepEqual(await first.locator("span").evaluateAll((spans) => spans.map((it) => [it.className, it.textContent])), [
    ["label", "1"], ["keyword", "PRINT"], ["string", '"ROW"'], ["function", "PI"],
  ]);
  assert.equal(await first.evaluate((row) => getComputedStyle(row, "::before").content), "counter(row)");
  await page.waitForFunction(() => {
    const [box, row] = ["#listing", "#rows > .error"].map((it) => document.querySelector(it).getBoundingClientRect());
    return row.top > box.top && row.bottom < box.bottom && row.left < box.left - 200;
  });
  const selected = await page.locator("#listing:focus").evaluate((box) => box.value.slice(0, box.selectionStart).split("\n").length);
  assert.equal(selected, 150);
});

visit("a listing that is dropped on the box goes into it, and a tape runs", DESKTOP, "", async (page) => {
  await shows(page, "YOUR MOVE");
  await page.fill("#listing", "10 REM MINE");
  await dropAll(page, { "price.bas": Buffer.from('\uFEFF10 PRINT "£5"\r\n20 PRINT (\r\n', "utf16le") }, "#listing");
  await page.locator("#errors .error", { hasText: "Row 2" }).waitFor();
  assert.equal(await page.locator("#listing").inputValue(), '10 PRINT "£5"\n20 PRINT (\n');
  await page.locator("#drafts option", { hasText: "10 REM MINE" }).waitFor({ state: "attached" });
  assert.equal(read(await downloaded(page, () => button(page, "Download the text").click())).toString(), '10 PRINT "£5"\n20 PRINT (\n');
  await dropAll(page, { "counter.p": read("counter.p") }, "#listing");
  await shows(page, "COUNT 0");
});
