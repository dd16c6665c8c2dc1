// Plays the built site as its users do. ZEDDY_SCREENSHOTS names a folder for a picture of each test.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { DESKTOP, PHONE, address, browser, button, close, files, gzippedBytes, says, shows } from "./browser.js";

const COUNTER = '10 LET N=0\n20 CLS\n30 PRINT "COUNT ";N\n40 INPUT A\n50 LET N=N+A\n60 GOTO 20\n';
const KEY_NAMER = '10 IF INKEY$="" THEN GOTO 10\n20 PRINT "KEY ";INKEY$;\n30 IF INKEY$<>"" THEN GOTO 30\n40 GOTO 10\n';

const folder = mkdtempSync(join(tmpdir(), "zeddy-web-"));
after(async () => {
  await close();
  rmSync(folder, { recursive: true });
});

const read = (name) => readFileSync(join(folder, name));
function write(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}
const zeddy = (...args) => execFileSync(process.env.ZEDDY_COMMAND, args, { cwd: folder, encoding: "utf8", stdio: "pipe", env: { ZEDDY_HOME: folder } });
write("counter.bas", COUNTER);
zeddy("build", "counter.bas", "-o", "counter.p");
files.set("counter.p", read("counter.p"));

/** A test with a fresh browser profile. No page may throw, or ask another host for anything. */
function visit(name, device, path, play) {
  test(name, async () => {
    const page = await (await browser.newContext(device)).newPage();
    page.setDefaultTimeout(120_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("request", (request) => request.url().includes(new URL(address).origin) || faults.push(request.url()));
    try {
      await page.goto(address + path);
      await play(page);
    } finally {
      if (process.env.ZEDDY_SCREENSHOTS) await page.screenshot({ path: join(process.env.ZEDDY_SCREENSHOTS, `${name.replace(/\W+/g, "-")}.png`) });
      await page.context().close();
      assert.deepEqual(faults, []);
    }
  });
}
const link = (listing) => `#${new URLSearchParams({ listing })}`;

async function dropAll(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]));
  await page.locator(".screen").dispatchEvent("drop", { dataTransfer });
}
const drop = (page, name, bytes) => dropAll(page, { [name]: bytes });

async function choose(page, opener, path) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), opener.click()]);
  await chooser.setFiles(path);
}

async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  await download.saveAs(join(folder, download.suggestedFilename()));
  return download.suggestedFilename();
}

async function menu(page, ...rows) {
  await button(page, "Menu").click();
  for (const row of rows) await page.locator(".rows button", { has: page.locator(".name").getByText(row, { exact: true }) }).click();
}

/** Puts a finger on the middle of each, until the function that it gives is called. */
async function touch(page, ...targets) {
  const session = await page.context().newCDPSession(page);
  const boxes = await Promise.all(targets.map((target) => target.boundingBox()));
  const touchPoints = boxes.map(({ x, y, width, height }, id) => ({ x: x + width / 2, y: y + height / 2, id }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  return () => session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("the site is under 1 MB gzipped", () => assert.ok(gzippedBytes < 1_000_000, `${gzippedBytes} bytes`));

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  const enter = async (page, text) => {
    if (size === "desktop") return page.keyboard.type(`${text}\n`);
    for (const name of [...text, "NEW LINE"]) await button(page, name).tap();
  };

  visit(`${size}: Fifteen is played to a win`, device, "", async (page) => {
    await shows(page, "YOUR MOVE");
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await button(page, "Hint").click();
    await says(page, "Hint: move");
    const [, tile] = (await page.locator(".lines").textContent()).match(/Hint: move (\d+)/);
    await enter(page, tile);
    await says(page, "type its number");
    await button(page, "Play it out").click();
    await page.locator("[role=log]", { hasText: "YOU WON" }).waitFor({ state: "attached", timeout: 600_000 });
  });

  visit(`${size}: a dropped tape runs, and its state outlasts a reload`, device, "", async (page) => {
    await shows(page, "YOUR MOVE");
    await drop(page, "counter.p", read("counter.p"));
    await shows(page, "COUNT 0");
    for (const count of [7, 14]) {
      await enter(page, "7");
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

  visit(`${size}: a tone has its pitch`, device, "", async (page) => {
    await shows(page, "YOUR MOVE");
    await page.evaluate(() => {
      window.heard = [];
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
  });

  files.set("two.html", `<!doctype html><meta name="viewport" content="width=device-width"><script type="module" src="zeddy.js"></script>
    <input><zeddy-player src="counter.p"></zeddy-player>
    <zeddy-player ram="2k"><script type="text/plain">${COUNTER.replace("COUNT", "<B>")}</script></zeddy-player>`);
  visit(`${size}: two players share a page, and do nothing until chosen`, device, "two.html", async (page) => {
    const [first, second] = await page.locator("zeddy-player").all();
    await first.getByText("Play counter.p").waitFor();
    const loaded = () => page.evaluate(() => performance.getEntriesByType("resource").map((it) => it.name).join());
    assert.doesNotMatch(await loaded(), /wasm|counter/);
    await first.locator(".cover").click();
    await shows(first, "COUNT 0");
    await page.keyboard.type("3\n");
    await shows(first, "COUNT 3");
    await second.locator(".cover").click();
    await shows(second, "<B> 0");
    await says(second, "2K");
    await page.locator("body > input").pressSequentially("9");
    await second.locator(".screen").click();
    await page.keyboard.type("4\n");
    await shows(second, "<B> 4");
    await first.getByText("Go on with counter.p").click();
    await page.keyboard.type("2\n");
    await shows(first, "COUNT 5");
    assert.equal(await page.locator("body > input").inputValue(), "9");
    assert.equal((await loaded()).match(/wasm/g).length, 1);
  });
}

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

visit("a gamepad steers, and the player fills the screen", DESKTOP, link(KEY_NAMER), async (page) => {
  await says(page, "arrows");
  await page.evaluate(() => (navigator.getGamepads = () => [null, { buttons: [], axes: [-1, 0] }]));
  await shows(page, "KEY 5");
  await button(page, "Full screen").click();
  await page.waitForFunction(() => document.fullscreenElement);
  await page.evaluate(() => document.exitFullscreen());
  await page.locator(".player:not(.full)").waitFor();
});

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

files.set("long.html", `<!doctype html><script type="module" src="zeddy.js"></script>
  <zeddy-player><script type="text/plain">10 LET N=0\n20 PRINT AT 0,0;"N=";N\n30 LET N=N+1\n40 GOTO 20</script></zeddy-player><p style="height: 500vh">`);
visit("a player rests while it is out of view, and can be rewound", DESKTOP, "long.html", async (page) => {
  const count = async () => Number((await page.locator("[role=log]").textContent()).match(/N=(\d+)/)?.[1] ?? 0);
  const countUntil = async (isReached) => {
    for (let tries = 0; !isReached(await count()); tries++) await page.waitForTimeout(100).then(() => assert.ok(tries < 1200));
  };
  await page.locator(".cover").click();
  await shows(page, /N=\d\d/);
  await page.evaluate(() => {
    const { setTimeout } = window;
    window.timers = 0;
    window.setTimeout = (...call) => (window.timers++, setTimeout(...call));
    scrollTo(0, 3000);
  });
  // A running player sets a timer for every frame.
  const timersAfterAWhile = () => page.waitForTimeout(500).then(() => page.evaluate(() => window.timers));
  for (let tries = 0; (await timersAfterAWhile()) !== (await timersAfterAWhile()); tries++) assert.ok(tries < 20, "it never came to rest");
  const rested = await count();
  await page.evaluate(() => scrollTo(0, 0));
  await countUntil((count) => count > rested);
  await page.keyboard.down("F8");
  // A busy browser may show nothing between here and the start, where the screen is still blank.
  await countUntil((count) => count < 10);
});

visit("a listing reads the same in each encoding", DESKTOP, "", async (page) => {
  await shows(page, "YOUR MOVE");
  const encodings = {
    "UTF 8": (text) => Buffer.from(text),
    "MARKED": (text) => Buffer.from(`\uFEFF${text}`),
    "UTF 16LE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
    "UTF 16BE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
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

visit("the same inputs give the native zeddy's memory and picture", DESKTOP, "two.html", async (page) => {
  const [replies, frames] = [["3", "12", "7"], 6000];
  const inputs = replies.flatMap((reply) => ["--input", reply]);
  zeddy("run", "fifteen", "--headless", "--seed", "7", ...inputs, "--frames", `${frames}`, "--dump-memory", "memory", "--screenshot", "picture.png");
  files.set("picture.png", read("picture.png"));
  const { memory, text, unequalPixels } = await page.evaluate(async (runHeadless) => {
    const [{ Module }, { Files }] = await Promise.all([import("./module.js"), import("./files.js")]);
    const files = new Files();
    const module = await Module.load(files.answer.bind(files));
    for (const action of [{ start: [["seed", "7"]] }, { open: "fifteen" }, { runHeadless }]) module.act(action);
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
  await menu(page, "Typing and game keys", "Other arrows");
  for (const key of "ikjlm") await page.keyboard.press(key);
  await page.locator(".rows", { hasText: "I K J L M" }).waitFor();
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
