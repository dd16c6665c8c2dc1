// Debian's Firefox and WebKit, with the few things that the tests ask of them. Playwright drives only
// its own builds of them, so the first gets Puppeteer, and the second plain WebDriver.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { DESKTOP, pathOf } from "./browser.js";
import { address } from "./server.js";
import { TIMEOUT, folder, screenshot } from "./visit.js";

const ENTER = "\uE007";

export async function startFirefox() {
  // Whatever it would fetch for itself goes to the tests' server, which has none of it.
  const { hostname, port } = new URL(address);
  const extraPrefsFirefox = {
    "network.proxy.type": 1,
    "network.proxy.http": hostname,
    "network.proxy.http_port": Number(port),
    "network.proxy.ssl": hostname,
    "network.proxy.ssl_port": Number(port),
    "network.proxy.failover_direct": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
  };
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: pathOf("firefox-esr"),
    defaultViewport: DESKTOP.viewport,
    extraPrefsFirefox,
    timeout: 600_000,
    protocolTimeout: 600_000,
  });
  const page = await browser.newPage().catch(async (error) => {
    await browser.close();
    throw error;
  });
  page.setDefaultTimeout(TIMEOUT);
  let frame = page;
  return {
    visit: (url) => (frame = page).goto(url),
    enterFrame: async () => (frame = await (await page.waitForSelector("iframe")).contentFrame()),
    evaluate: (expression) => frame.evaluate(expression),
    click: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    screenshot: (name) => screenshot(page, name),
    close: () => browser.close(),
  };
}

export async function startWebKit() {
  const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(display.stdout, "data");
  const port = await freePort();
  const env = { PATH: process.env.PATH, HOME: folder, DISPLAY: `:${parseInt(number)}`, NO_AT_BRIDGE: "1", WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  // It has a group of its own, so that the browser ends with it.
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore", detached: true });
  const close = async () => {
    process.kill(-driver.pid, "SIGKILL");
    display.kill();
    await once(display, "exit");
  };
  let session = `http://127.0.0.1:${port}/session`;
  const send = async (path, body) => {
    const response = await fetch(session + path, { method: "POST", body: JSON.stringify(body), signal: AbortSignal.timeout(TIMEOUT) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    for (let tries = 0; !(await fetch(new URL("/status", session)).catch(() => false)) && tries < 600; tries++) await sleep(200);
    session += `/${(await send("", { capabilities: { alwaysMatch: { timeouts: { script: 240_000 } } } })).sessionId}`;
  } catch (error) {
    await close();
    throw error;
  }
  const act = (type, actions) => send("/actions", { actions: [{ type, id: type, actions }] });
  return {
    visit: (url) => send("/url", { url }),
    enterFrame: () => send("/frame", { id: 0 }),
    evaluate: (expression) => send("/execute/sync", { script: `return ${expression}`, args: [] }),
    click: (x, y) => act("pointer", [{ type: "pointerMove", x, y }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }]),
    type: (text) => act("key", [...text.replaceAll("\n", ENTER)].flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }])),
    // Its own screenshots need a graphics card, so this is ImageMagick's.
    screenshot(name) {
      if (process.env.ZEDDY_SCREENSHOTS) execFileSync("import", ["-window", "root", join(process.env.ZEDDY_SCREENSHOTS, `${name}.png`)], { env });
    },
    close,
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
