// The site, a tag and a downloaded page in Firefox and in WebKit, which is Safari's engine.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { DESKTOP, shows } from "./browser.js";
import { startFirefox, startWebKit } from "./drivers.js";
import { address, files, framePage, hostPage, otherAddress, served } from "./server.js";
import { COUNTER, TIMEOUT, downloadPage, link, visit } from "./visit.js";

const ROOT = 'document.querySelector("zeddy-player")?.shadowRoot';
const TAG = hostPage("centred", '<body dir="rtl" style="display: flex; justify-content: center"><zeddy-player src="counter.p"></zeddy-player>');

let game;
visit("a page is downloaded for the other browsers", DESKTOP, link(COUNTER), async (page) => {
  await shows(page, "COUNT 0");
  game = await downloadPage(page);
  files.set("game.html", readFileSync(game));
});

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  test(name, async (context) => {
    const browser = await start();
    context.after(() => browser.close());
    const until = async (expression) => {
      for (let tries = 0; !(await browser.evaluate(`Boolean(${expression})`)); tries++) {
        assert.ok(tries < TIMEOUT / 200, `never true: ${expression}`);
        await sleep(200);
      }
    };
    const shows = (text) => until(`${ROOT}?.querySelector("[role=log]")?.textContent.includes("${text}")`);
    const playCounter = async () => {
      await until(`${ROOT}?.querySelector(".cover")`);
      const { x, y, width, height } = await browser.evaluate('document.querySelector("zeddy-player").getBoundingClientRect().toJSON()');
      assert.ok(width >= 720 && height >= 400, `the tag is ${width}×${height}`);
      await browser.click(Math.round(x + width / 2), Math.round(y + height / 2));
      await shows("COUNT 0");
      await browser.type("7\n");
      await shows("COUNT 7");
      await until(`((canvas) => canvas.clientHeight > 300 && canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some((it) => it === 0x14))(${ROOT}.querySelector("canvas"))`);
    };

    await context.test("plays the site, which is downloaded once", async () => {
      served.length = 0;
      await browser.visit(address);
      await shows("YOUR MOVE");
      await browser.type("h");
      await until(`${ROOT}.textContent.includes("Hint: move")`);
      assert.deepEqual(served.filter((it) => it !== "icon.svg").sort(), ["index.html", "site.css", "site.js", "zeddy.js", "zeddy.wasm"]);
      await browser.visit(address + link(COUNTER));
      await shows("COUNT 0");
      await until('document.querySelector("#rows .keyword")');
      await browser.screenshot(`${name} site`);
    });
    await context.test("plays a tag", async () => {
      await browser.visit(address + TAG);
      await playCounter();
      await browser.screenshot(`${name} tag`);
    });
    await context.test("plays a downloaded page from a file", async () => {
      await browser.visit(pathToFileURL(game).href);
      await playCounter();
      await browser.screenshot(`${name} page`);
    });
    await context.test("plays it in a sandboxed frame of another origin", async () => {
      await browser.visit(address + framePage("host", `${otherAddress}game.html`, 'sandbox="allow-scripts"'));
      await browser.enterFrame();
      await playCounter();
    });
  });
}
