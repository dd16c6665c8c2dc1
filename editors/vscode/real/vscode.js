// VS Code as code-server serves it, worked through Chromium by keys and clicks.
// Each action waits until its effect shows, so a slow machine only makes it take longer.

const { execFileSync, spawn } = require("node:child_process");
const { randomUUID } = require("node:crypto");
const { once } = require("node:events");
const fs = require("node:fs");
const path = require("node:path");
const readline = require("node:readline");
const { chromium } = require("playwright-core");
const { PATIENCE, ZEDDY } = require("./workspace");

/** @typedef {import("./workspace").Workspace} Workspace */

/** Nothing goes to the network, and nothing pops up or takes the focus while the test types. */
const SETTINGS = {
  "chat.disableAIFeatures": true,
  "debug.focusEditorOnBreak": false,
  "editor.hover.enabled": "off",
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "telemetry.telemetryLevel": "off",
  "workbench.editor.enablePreview": false,
  "workbench.enableExperiments": false,
  "workbench.hover.delay": PATIENCE,
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};
const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/**
 * Starts code-server with the extension linked in. It has no marketplace, and is on loopback.
 * @param {Workspace} workspace
 * @param {string} password
 */
function startServer({ home, env }, password) {
  const [data, extensions] = [path.join(home, "data"), path.join(home, "extensions")];
  fs.mkdirSync(path.join(data, "User"), { recursive: true });
  fs.writeFileSync(path.join(data, "User/settings.json"), JSON.stringify(SETTINGS));
  fs.mkdirSync(extensions);
  fs.symlinkSync(path.join(__dirname, ".."), path.join(extensions, "zeddy"));
  // VS Code takes its PATH from a login shell, so zeddy goes where `cargo install` would put it.
  fs.mkdirSync(path.join(home, ".cargo/bin"), { recursive: true });
  fs.symlinkSync(ZEDDY, path.join(home, ".cargo/bin/zeddy"));
  const args = [
    ...["--bind-addr", "127.0.0.1:0", "--user-data-dir", data, "--extensions-dir", extensions],
    ...["--disable-telemetry", "--disable-update-check", "--disable-proxy"],
    "--disable-workspace-trust",
  ];
  return spawn("code-server", args, {
    env: { ...env, PASSWORD: password, EXTENSIONS_GALLERY: "{}" },
    stdio: ["ignore", "pipe", "inherit"],
    // In a group of its own, it can be ended with all that it has started.
    detached: true,
  });
}

/** @param {import("node:stream").Readable} log */
async function addressIn(log) {
  const signal = AbortSignal.timeout(PATIENCE);
  for await (const line of readline.createInterface({ input: log, signal })) {
    const address = /listening on (http:\S+)/.exec(line)?.[1];
    if (address) return address;
  }
  throw new Error("code-server did not start");
}

/**
 * Opens the workspace, which is removed when the test ends. ZEDDY_SCREENSHOT names a file for a
 * picture of the editor at that moment.
 * @param {Workspace} workspace
 * @param {import("node:test").TestContext} context
 */
async function openVsCode(workspace, context) {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  const browser = await chromium.launch({
    executablePath,
    args: CHROMIUM_FLAGS,
    timeout: PATIENCE,
  });
  const page = await browser.newPage({ viewport: { width: 1300, height: 800 } });
  page.setDefaultTimeout(PATIENCE);
  const password = randomUUID();
  const server = startServer(workspace, password);
  const exited = once(server, "exit");
  context.after(async () => {
    try {
      const picture = process.env.ZEDDY_SCREENSHOT;
      if (picture) await page.screenshot({ path: picture });
    } finally {
      await browser.close();
      if (server.pid && server.exitCode === null) process.kill(-server.pid, "SIGKILL");
      await exited;
      workspace.remove();
    }
  });
  const address = await addressIn(server.stdout);
  server.stdout.resume();
  await page.request.post(`${address}login`, { form: { password }, timeout: PATIENCE });
  await page.goto(`${address}?folder=${encodeURIComponent(workspace.folder)}`);
  return new Editor(page);
}

class Editor {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * Gives each file a tab. The last must be BASIC: its language shows that the extension is known.
   * @param {string[]} names
   */
  async open(...names) {
    const explorer = this.page.getByRole("tree", { name: "Files Explorer" });
    for (const name of names) {
      await explorer.getByText(name, { exact: true }).click();
      await this.#showsTab(name);
    }
    await this.#showsStatus("ZX81 BASIC");
    // VS Code drops F5 and F9 until the extensions' process has named a debugger.
    await this.page.locator(".activitybar .codicon-run-view-icon").click();
    await this.page
      .locator(".monaco-button:not(.disabled)", { hasText: "Run and Debug" })
      .waitFor();
  }

  /**
   * @param {string} name
   * @param {number} row
   */
  async breakAt(name, row) {
    await this.#goTo(name);
    const text = this.page.locator(`.editor-instance .monaco-editor[data-uri$="/${name}"]`);
    await text.locator(".view-line", { hasText: new RegExp(`^\\s*${row}0\\s`) }).click();
    await this.#showsStatus(`Ln ${row},`);
    await this.page.keyboard.press("F9");
    await text.locator(".codicon-debug-breakpoint").waitFor();
  }

  /**
   * Presses F5 in a file's tab, and gives the place where the run stops, as `FILE:ROW`.
   * @param {string} name
   */
  async debug(name) {
    await this.#goTo(name);
    await this.page.keyboard.press("F5");
    const frame = this.page.locator(".debug-call-stack .stack-frame").first();
    const refusal = this.page.locator(".monaco-dialog-box");
    await frame.or(refusal).waitFor();
    if (await refusal.isVisible()) return refusal.innerText();
    const file = await frame.locator(".file-name").innerText();
    const row = Number.parseInt(await frame.locator(".line-number").innerText(), 10);
    await this.#showsTab(file);
    await this.page.locator(".debug-top-stack-frame-line").waitFor({ state: "attached" });
    return `${file}:${row}`;
  }

  async stop() {
    const toolbar = this.page.locator(".debug-toolbar");
    await toolbar.getByRole("button", { name: /^Stop/ }).click();
    await toolbar.waitFor({ state: "hidden" });
    await this.page.locator(".debug-call-stack .stack-frame").first().waitFor({ state: "hidden" });
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  async showsVariable(name, value) {
    const rows = this.page.locator(".debug-variables .expression", { hasText: name });
    await rows.locator(".value", { hasText: value }).waitFor();
  }

  /**
   * @param {string} command
   * @param {string} answer
   */
  async consoleAnswers(command, answer) {
    const input = this.page.locator(".repl-input-wrapper");
    await input.locator(".view-lines").click();
    await input.locator(".monaco-editor.focused").waitFor();
    await this.page.keyboard.insertText(command);
    await input.getByText(command).waitFor();
    await this.page.keyboard.press("Enter");
    await this.page.locator(".repl .evaluation-result", { hasText: answer }).waitFor();
  }

  /** @param {string} name */
  async #goTo(name) {
    await this.page.locator(`.tab[data-resource-name="${name}"] .label-name`).click();
    await this.#showsTab(name);
  }

  /** @param {string} name */
  async #showsTab(name) {
    await this.page.locator(`.tab.active[data-resource-name="${name}"]`).waitFor();
  }

  /** @param {string} text */
  async #showsStatus(text) {
    await this.page.locator(".statusbar-item", { hasText: text }).waitFor();
  }
}

module.exports = { openVsCode };
