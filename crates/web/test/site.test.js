// Plays the built site as its users do.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, button, says, shows } from "./browser.js";
import { files, gzippedBytes, hostPage } from "./server.js";
import { KEY_NAMER, enter, link, menu, read, visit, zeddy } from "./visit.js";

test("the site is under 1 MB gzipped", () => assert.ok(gzippedBytes < 1_000_000, `${gzippedBytes} bytes`));

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  visit(`${size}: Fifteen is played to a win`, device, "", async (page) => {
    await shows(page, "YOUR MOVE");
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await button(page, "Hint").click();
    await says(page, "Hint: move");
    const [, tile] = (await page.locator(".lines").textContent()).match(/Hint: move (\d+)/);
    await enter(page, device, tile);
    await says(page, "type its number");
    await button(page, "Play it out").click();
    await page.locator("[role=log]", { hasText: "YOU WON" }).waitFor({ state: "attached", timeout: 600_000 });
  });

  visit(`${size}: a tone has its pitch`, device, "", async (page) => {
    await shows(page, "YOUR MOVE");
    await page.evaluate(() => {
      window.heard = [];
      navigator.audioSession = { type: "auto" };
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (when) {
        window.heard.push(...this.buffer.getChannelData(0));
        window.rate = this.buffer.sampleRate;
        start.call(this, when);
      };
    });
    // LD A,register; OUT ($CF),A; LD A,value; OUT ($0F),A. A ZonX plays 1625000 / 16 / 231 Hz.
    const code = [[0, 231], [1, 0], [7, 62], [8, 15]].flatMap(([register, value]) => [62, register, 211, 0xcf, 62, value, 211, 0x0f]);
    const pokes = [...code, 201].map((byte, at) => `${10 + at} POKE ${16514 + at},${byte}`);
    await page.fill("#listing", [`1 REM ${"X".repeat(40)}`, ...pokes, "90 RAND USR 16514", "91 GOTO 91"].join("\n"));
    await button(page, "Run").click();
    await page.waitForFunction(() => window.heard.length > 1.5 * window.rate);
    const second = await page.evaluate(() => window.heard.slice(-window.rate));
    const mean = second.reduce((sum, sample) => sum + sample) / second.length;
    const hertz = second.filter((sample, at) => sample > mean && second[at - 1] <= mean).length;
    assert.ok(Math.abs(hertz - 440) <= 8, `${hertz} Hz`);
    assert.equal(await page.evaluate(() => navigator.audioSession.type), "playback");
  });
}

visit("a gamepad steers, and the player fills the screen", DESKTOP, link(KEY_NAMER), async (page) => {
  await says(page, "arrows");
  await page.evaluate(() => (navigator.getGamepads = () => [null, { buttons: [], axes: [-1, 0] }]));
  await shows(page, "KEY 5");
  await button(page, "Full screen").click();
  await page.waitForFunction(() => document.fullscreenElement);
  await page.evaluate(() => document.exitFullscreen());
  await page.locator(".player:not(.full)").waitFor();
});

visit("the same inputs give the native zeddy's memory and picture", DESKTOP, hostPage("empty", ""), async (page) => {
  const [replies, frames] = [["3", "12", "7"], 6000];
  const inputs = replies.flatMap((reply) => ["--input", reply]);
  zeddy("run", "fifteen", "--headless", "--seed", "7", ...inputs, "--frames", `${frames}`, "--dump-memory", "memory", "--screenshot", "picture.png");
  files.set("picture.png", read("picture.png"));
  const { memory, text, unequalPixels } = await page.evaluate(async (runHeadless) => {
    const [{ Module }, { Files }] = await Promise.all([import("./source/module.js"), import("./source/files.js")]);
    const code = { module: await WebAssembly.compile(await (await fetch("zeddy.wasm")).arrayBuffer()) };
    const files = new Files();
    const module = await Module.load(code, files.answer.bind(files));
    for (const action of [{ start: { attributes: [["seed", "7"]] } }, { open: "fifteen" }, { runHeadless }]) module.act(action);
    const [[width, height], pixels] = module.get("picture");
    const native = await createImageBitmap(await (await fetch("picture.png")).blob());
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.imageSmoothingEnabled = false;
    canvas.drawImage(native, 0, 0, width, height);
    const unequal = canvas.getImageData(0, 0, width, height).data.filter((level, at) => at % 4 < 3 && level !== pixels[at]);
    return { memory: [...module.get("memory")[1]], text: module.get("view")[0].text, unequalPixels: unequal.length };
  }, [replies, frames]);
  assert.match(text, /FIFTEEN PUZZLE/);
  assert.ok(read("memory").equals(Buffer.from(memory)));
  assert.equal(unequalPixels, 0);
});

visit("the menu changes the machine, and asks for a POKE", DESKTOP, link("10 PRINT PEEK 20000\n"), async (page) => {
  await says(page, "0/10");
  await menu(page, "Machine", "RAM", "32K");
  await says(page, "32K");
  await says(page, "0/10");
  await menu(page, "BASIC and tools", "POKE");
  await page.keyboard.type("20000,123\n");
  await says(page, "POKE 20000 is done");
  await page.keyboard.type("run\n");
  await shows(page, "123");
  await page.keyboard.press("F2");
  await button(page, "NEW LINE").waitFor();
});

visit("the menu leaves out what is about a window, and asks for a game's keys", DESKTOP, link(KEY_NAMER), async (page) => {
  await says(page, "arrows");
  await menu(page, "Picture and sound");
  await page.locator(".rows button", { hasText: "Border" }).waitFor();
  assert.doesNotMatch(await page.locator(".rows").innerText(), /Window size|Smooth/);
  await button(page, "Close").click();
  await page.keyboard.press("Control+k");
  for (const key of "ikjlm") await page.keyboard.press(key);
  await page.keyboard.press("ArrowLeft");
  await shows(page, "KEY J");
});

visit("a line is pasted, and the screen is copied", { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] }, link("10 STOP\n"), async (page) => {
  await says(page, "9/10");
  await page.locator(".screen").click();
  await page.evaluate(() => navigator.clipboard.writeText("print 6*7\n"));
  await page.keyboard.press("Control+v");
  await shows(page, "42");
  await page.keyboard.press("Control+c");
  await says(page, "Copied");
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^42\n/);
});

visit("Option and 1 is EDIT in Firefox on a Mac, and AltGr still gives its symbol", DESKTOP, link("10 REM ABC\n"), async (page) => {
  await says(page, "0/10");
  await page.keyboard.type("20 rem def\n");
  await shows(page, /20.*REM DEF/);
  const press = async (event) => {
    for (const type of ["keydown", "keyup"]) await page.locator(".screen").dispatchEvent(type, { ...event, modifierAltGraph: true });
  };
  await press({ key: "¡", code: "Digit1", altKey: true });
  await page.keyboard.press("End");
  await press({ key: "£", code: "Digit3" });
  await shows(page, /20.*REM DEF£/);
});

visit("Safari's user is told that it clears what is kept", DESKTOP, "", async (page) => {
  await shows(page, "YOUR MOVE");
  await page.evaluate(() => Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." }));
  await page.fill("#listing", "10 STOP");
  await page.getByText("after seven days").waitFor();
});

visit("the built-in programs have pictures, and one becomes a favourite", DESKTOP, "", async (page) => {
  await shows(page, "YOUR MOVE");
  await menu(page, "Built-in programs");
  await page.locator(".menu canvas").first().waitFor();
  await page.locator(".menu footer button", { hasText: /favourite/i }).click();
  await page.locator(".rows button", { hasText: "★" }).waitFor();
  await page.locator(".menu footer button", { hasText: /pictures/i }).click();
  await page.locator(".grid canvas").nth(3).waitFor();
});

visit("a graphic is typed from the palette, and the side panel draws it", DESKTOP, link("10 REM\n"), async (page) => {
  await says(page, "0/10");
  await page.keyboard.type('20 print "');
  await button(page, "Graphics").click();
  await page.locator(".palette button").first().click();
  await page.keyboard.type('"\n');
  await page.keyboard.press("Control+p");
  await page.locator(".inspection .block").waitFor();
});
