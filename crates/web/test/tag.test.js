// The tag in other people's pages.

import assert from "node:assert/strict";
import { DESKTOP, PHONE, button, says, shows } from "./browser.js";
import { address, files, framePage, hostPage, otherAddress } from "./server.js";
import { COUNTER, menu, read, visit } from "./visit.js";

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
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

visit("what is wrong with a tag is said, and stays said", DESKTOP, hostPage("wrong", `
  <zeddy-player src="counter.p" ram="17k" builtin="fifteen" class="a" tabindex="-1" data-x v-cloak></zeddy-player>`), async (page) => {
  await page.locator(".cover").click();
  await shows(page, "COUNT 0");
  await page.keyboard.type("3\n");
  await shows(page, "COUNT 3");
  await menu(page, "Restart the program");
  await shows(page, "COUNT 0");
  const problems = await page.locator(".panel [role=alert] > *").allInnerTexts();
  assert.equal(problems.length, 2);
  assert.match(problems[0], /ram="17k"/);
  assert.match(problems[1], /no attribute builtin; did you mean built-in\?/);
});

visit("a failed download can be tried again", DESKTOP, hostPage("late", '<zeddy-player src="late.p"></zeddy-player>'), async (page) => {
  await page.route("**/zeddy.wasm", (route) => route.abort(), { times: 1 });
  await page.route("**/late.p", () => {}, { times: 1 });
  await page.locator(".cover").click();
  await page.getByText("zeddy.wasm could not be downloaded").waitFor();
  await page.keyboard.press("Enter");
  await page.getByText("late.p could not be downloaded: the server said 404").waitFor();
  files.set("late.p", read("counter.p"));
  await page.getByText("Try again").click();
  await shows(page, "COUNT 0");
  await page.keyboard.type("2\n");
  await shows(page, "COUNT 2");
});

for (const [where, path] of Object.entries({
  page: hostPage("slow", '<input><zeddy-player src="counter.p"></zeddy-player>'),
  frame: hostPage("slow-frame", `<input><iframe width="640" height="480" src="${hostPage("counter", '<zeddy-player src="counter.p"></zeddy-player>')}"></iframe>`),
})) {
  visit(`a slow download in a ${where} does not take the focus`, DESKTOP, path, async (page) => {
    const player = where === "frame" ? page.frameLocator("iframe") : page;
    let arrive;
    const arrived = new Promise((resolve) => (arrive = resolve));
    await page.route("**/counter.p", (route) => arrived.then(() => route.continue()));
    await player.locator(".cover").click();
    await page.locator("body > input").click();
    arrive();
    await shows(player, "COUNT 0");
    await page.keyboard.type("7");
    assert.equal(await page.locator("body > input").inputValue(), "7");
  });
}

for (const [name, source, sandbox, words] of [
  ["its own origin", "counter.html", "allow-scripts allow-same-origin", "was not downloaded, as this frame forbids downloads"],
  ["another origin", `${otherAddress}counter.html`, "allow-scripts", "this frame forbids downloads"],
]) {
  const path = framePage(`forbids-${sandbox.length}`, source, `sandbox="${sandbox}" allow="fullscreen 'none'"`);
  visit(`a frame of ${name} says that it forbids downloads and full screen`, DESKTOP, path, async (page) => {
    const player = page.frameLocator("iframe");
    await player.locator(".cover").click();
    await shows(player, "COUNT 0");
    await page.keyboard.press("F12");
    await says(player, words);
    assert.doesNotMatch(await player.locator(".panel").innerText(), /Saved|Downloaded/);
    await button(player, "Full screen").click();
    await says(player, "This frame does not allow full screen");
  });
}

visit("Restart brings the author's game back, and another game's tag knows nothing of what was typed", DESKTOP, "counter.html", async (page) => {
  await page.locator(".cover").click();
  await shows(page, "COUNT 0");
  await page.keyboard.press("Escape");
  await says(page, "D/40");
  await page.keyboard.type('30 print "mine"\nrun\n');
  await shows(page, /^MINE/);
  await menu(page, "Restart the program");
  await shows(page, "COUNT 0");
  await button(page, "Restore it").waitFor();

  await page.goto(address + hostPage("another", '<zeddy-player>10 PRINT "ANOTHER"</zeddy-player>'));
  await page.locator(".cover").click();
  await shows(page, "ANOTHER");
  assert.doesNotMatch(await page.locator(".panel").innerText(), /kept|Restore/);
  await menu(page, "States and rewind", "Earlier machines");
  assert.doesNotMatch(await page.locator(".rows").innerText(), /counter/);

  await page.goto(`${address}counter.html`);
  await page.locator(".cover").click();
  await button(page, "Restore it").click();
  await page.keyboard.type("run\n");
  await shows(page, /^MINE/);
});

visit("a tag starts where there is no URL.canParse", DESKTOP, "counter.html", async (page) => {
  await page.evaluate(() => delete URL.canParse);
  await page.locator(".cover").click();
  await shows(page, "COUNT 0");
});
