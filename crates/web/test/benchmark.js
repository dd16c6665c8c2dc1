// How soon the first board shows, and what a waiting player costs.
//   ZEDDY_SITE=FOLDER node test/benchmark.js

import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, address, browser, close, gzippedBytes, shows } from "./browser.js";

const WAIT_SECONDS = 10;
const session = await browser.newBrowserCDPSession();
async function processorSeconds() {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, process) => sum + process.cpuTime, 0);
}

const page = await browser.newPage(DESKTOP);
page.setDefaultTimeout(300_000);
await page.addInitScript(() => {
  const timer = setInterval(() => {
    if (!document.querySelector("zeddy-player")?.shadowRoot?.querySelector("[role=log]")?.textContent.includes("YOUR MOVE")) return;
    window.firstBoard = performance.now();
    clearInterval(timer);
  }, 10);
});
const atStart = await processorSeconds();
await page.goto(address);
await shows(page, "YOUR MOVE");
const loading = (await processorSeconds()) - atStart;
await sleep(3000);
const before = await processorSeconds();
await sleep(WAIT_SECONDS * 1000);
const share = ((await processorSeconds()) - before) / WAIT_SECONDS;

console.log(`site, gzipped     ${Math.round(gzippedBytes / 1000)} KB`);
console.log(`first board       ${Math.round(await page.evaluate(() => window.firstBoard))} ms (${Math.round(loading * 1000)} ms of processor time)`);
console.log(`a waiting player  ${(share * 100).toFixed(1)}% of a core, for the whole browser`);
await close();
