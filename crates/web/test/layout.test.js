// The tag's size, and the arrangement of its parts, in all kinds of page and on all sizes of screen.

import assert from "node:assert/strict";
import { DESKTOP, PHONE, button, says, shows } from "./browser.js";
import { framePage, hostPage, otherAddress } from "./server.js";
import { link, screenshot, visit } from "./visit.js";

/** A bar as wide as the text, at the top and at the foot, by which a character is measured. */
const BARS = '10 FOR X=0 TO 63\n20 PLOT X,43\n30 PLOT X,0\n40 NEXT X\n50 PRINT AT 9,0;"READY"\n60 INPUT A';
const tag = (attributes = "") => `<zeddy-player speed="max" ${attributes}><script type="text/plain">${BARS}</script></zeddy-player>`;
const INHERITED = "text-indent: 5em; font: italic 40px/3 serif; letter-spacing: 9px; word-spacing: 2em; text-transform: uppercase; text-align: right; white-space: nowrap";

/** Pages in which the tag chooses its size. */
const PAGES = {
  block: tag(),
  "centred flex": `<body style="display: flex; align-items: center; justify-content: center; min-height: 100vh; margin: 0">${tag()}`,
  "flex column": `<body style="display: flex; flex-direction: column; align-items: center">${tag()}`,
  "centred grid": `<body style="display: grid; place-items: center; min-height: 100vh; margin: 0">${tag()}`,
  float: `${tag('style="float: right"')}<p>${"Some text. ".repeat(50)}`,
  "right to left": `<body dir="rtl" style="${INHERITED}">${tag()}`,
};
/** Frames, which it fills. */
const FRAMES = {
  frame: framePage("frame", hostPage("bare", tag())),
  "sandboxed frame": framePage("sandboxed", otherAddress + hostPage("full", `<body style="margin: 0; height: 100vh">${tag('style="height: 100%"')}`), 'sandbox="allow-scripts"'),
};
/** Each is a width, a height, and the least size of a character. */
const SIZES = [
  [PHONE, [[320, 480, 7.5], [480, 320, 7], [390, 740, 10.5], [844, 390, 11]]],
  [DESKTOP, [[480, 320, 8.5], [640, 480, 12], [1366, 650, 15]]],
];

/** Runs in the page. */
async function measure(tag) {
  tag.scrollIntoView({ block: "nearest" });
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const root = tag.shadowRoot;
  const isInView = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    // Text may be beside a button that floats in its box, and a button may be round.
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const points = element.matches(".lines *") ? [[left + 2, top + 2], [left + 2, bottom - 2]] : [[x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]];
    return points.every(([x, y]) => element.contains(root.elementFromPoint(x, y)));
  };
  const parts = [...root.querySelectorAll(".layout :is(canvas, button, .cross, .lines > *)")].filter((it) => it.checkVisibility());
  const isSpilt = (it) => it.scrollWidth > it.clientWidth + 1 || (it.matches(".cap") && [...it.children].some((part) => part.offsetTop < 0 || part.offsetLeft < 0));
  const canvas = root.querySelector(".screen canvas");
  const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const inkIn = (row) => data.subarray(4 * row * width, 4 * (row + 1) * width).filter((level, at) => at % 4 === 0 && level < 64).length;
  const bar = Math.max(...Array.from({ length: height >> 2 }, (_, row) => inkIn(row)));
  return {
    character: (bar / 32) * Math.min(canvas.clientWidth / width, canvas.clientHeight / height),
    size: [tag.offsetWidth, tag.offsetHeight],
    count: parts.length,
    hidden: parts.filter((it) => !isInView(it)).map((it) => it.ariaLabel ?? (it.textContent || it.localName)),
    spilt: [...root.querySelectorAll(".toolbar button, .cap")].filter(isSpilt).map((it) => it.textContent),
    scrollsSideways: document.documentElement.scrollWidth > innerWidth,
  };
}

/** Gives the measures, once it is sure that every control and message is in view. */
async function look(page, player, name, [width, height]) {
  await page.setViewportSize({ width, height });
  await player.evaluate(async (_, width) => {
    while (innerWidth !== width) await new Promise(requestAnimationFrame);
  }, width);
  const { hidden, spilt, scrollsSideways, count, ...measures } = await player.evaluate(measure);
  await screenshot(page, `${name} ${width}x${height}`);
  assert.deepEqual({ hidden, spilt, scrollsSideways }, { hidden: [], spilt: [], scrollsSideways: false }, `at ${width}×${height}`);
  assert.ok(count > 10);
  return measures;
}

for (const [device, sizes] of SIZES) {
  const kind = device.hasTouch ? "touch" : "mouse";
  const hosts = Object.entries(PAGES).map(([name, body]) => [name, hostPage(name.replaceAll(" ", "-"), body)]);
  for (const [name, path] of [...hosts, ...Object.entries(FRAMES)]) {
    visit(`${kind}: the tag fits a ${name} page`, device, path, async (page) => {
      const player = (name in FRAMES ? page.frameLocator("iframe") : page).locator("zeddy-player");
      await player.locator(".cover").click();
      await shows(player, "READY");
      await says(player, "reply");
      for (const [width, height, least] of sizes) {
        const { character, size } = await look(page, player, `${kind} ${name}`, [width, height]);
        // A page has margins.
        assert.ok(character >= (name in FRAMES ? least : 0.9 * least), `a character is ${character} pixels at ${width}×${height}`);
        if (name in FRAMES) assert.deepEqual(size, [width, height]);
        else assert.ok(size[0] >= Math.min(width - 16, 720), `the tag is ${size[0]} wide at ${width}×${height}`);
      }
    });
  }

  visit(`${kind}: no height cuts off a control`, device, hostPage("low", tag()), async (page) => {
    const player = page.locator("zeddy-player");
    await player.locator(".cover").click();
    await shows(player, "READY");
    for (const height of [100, 340, 500]) {
      await player.evaluate((tag, height) => tag.setAttribute("height", height), height);
      const { size } = await look(page, player, `${kind} height ${height}`, Object.values(device.viewport));
      assert.equal(size[1], Math.max(height, device.hasTouch ? 320 : 240));
    }
  });
}

visit("on a phone, Fifteen's notes and the news are all in view, with the keys or the pad", PHONE, "", async (page) => {
  const player = page.locator("zeddy-player");
  await shows(page, "YOUR MOVE");
  // Half of all deals need the note.
  await player.evaluate(async (tag) => {
    const seeded = Object.assign(document.createElement("zeddy-player"), { id: tag.id });
    seeded.setAttribute("built-in", "fifteen");
    seeded.setAttribute("seed", "2");
    tag.replaceWith(seeded);
    await seeded.play();
  });
  await says(page, "wrap-around");
  for (const controls of ["keys", "pad"]) {
    for (const size of [[320, 480], [480, 320], [568, 320], [390, 740], [844, 390]]) {
      await button(page, "Save state").tap();
      await says(page, "Saved slot 1");
      await look(page, player, `site ${controls}`, size);
    }
    await button(page, "Pad").tap();
  }
});

visit("on a small laptop the site's keyboard leaves the picture readable", DESKTOP, link(BARS), async (page) => {
  await shows(page, "READY");
  await button(page, "Keys").click();
  await button(page, "NEW LINE").waitFor();
  const { character } = await look(page, page.locator("zeddy-player"), "site keyboard", [1366, 650]);
  assert.ok(character >= 13, `a character is ${character} pixels`);
});
