// How soon the first board shows, what a waiting player costs, and how fast a busy one can go.
//   ZEDDY_SITE=FOLDER node test/benchmark.js

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, launchChromium, shows } from "./browser.js";
import { address, gzippedBytes, stopServer } from "./server.js";

const WAIT_SECONDS = 10;
const browser = await launchChromium();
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
// A visitor's browser has long since finished starting.
await sleep(3000);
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

await page.goto(`${address}icon.svg`);
for (const name of ["idle", "slow", "fast"]) {
  const listing = readFileSync(new URL(`../../../benches/workloads/${name}.bas`, import.meta.url), "utf8");
  const framesPerSecond = await page.evaluate(async (listing) => {
    const [{ Module }, { Files }] = await Promise.all([import("./source/module.js"), import("./source/files.js")]);
    const code = { module: await WebAssembly.compile(await (await fetch("zeddy.wasm")).arrayBuffer()) };
    const files = new Files();
    files.add("/work.bas", new TextEncoder().encode(listing));
    const module = await Module.load(code, files.answer.bind(files));
    module.act({ start: {} });
    module.act({ open: "/work.bas" });
    const [FRAMES, times] = [500, []];
    // A run's frames count from its load. The first rounds give the browser time to optimise.
    for (let round = 1; round <= 61; round++) {
      const start = performance.now();
      module.act({ runHeadless: [[], round * FRAMES] });
      times.push(performance.now() - start);
    }
    return (1000 * FRAMES) / times.sort((one, other) => one - other)[30];
  }, listing);
  console.log(`${name.padEnd(18)}${Math.round(framesPerSecond)} frames a second, drawn`);
}
await browser.close();
stopServer();
