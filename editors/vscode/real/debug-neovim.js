// The recipe of docs/editors.md, run by real Neovim. ZEDDY_NVIM_DAP names a copy of nvim-dap.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { PATIENCE, ROOT, makeWorkspace } = require("./workspace");

const NVIM_DAP = process.env.ZEDDY_NVIM_DAP;
const skip = !NVIM_DAP && "needs nvim-dap in ZEDDY_NVIM_DAP";

test("nvim-dap stops in a listing, in C and in a tape's listing", { skip }, (context) => {
  const manual = fs.readFileSync(path.join(ROOT, "docs/editors.md"), "utf8");
  /** @param {string} name */
  const project = (name) => fs.readFileSync(path.join(ROOT, "tests/debugger/projects", name));
  const workspace = makeWorkspace({
    "recipe.lua": [...manual.matchAll(/```lua\n(.*?)```/gs)].map((it) => it[1]).join(""),
    "own.b81": "10 PRINT 1\n20 PRINT 2\n",
    "sums.c": project("sums.c"),
    "sums.map": project("sums.map"),
    "tape.z80": "",
  });
  context.after(workspace.remove);
  workspace.build(project("sums.bas"), "sums.P");
  workspace.build("10 PRINT 1\n20 PRINT 2\n30 PRINT 1/0\n", "tape.p");
  const script = path.join(__dirname, "debug-neovim.lua");
  const args = ["--clean", "--headless", "--cmd", `set rtp+=${NVIM_DAP}`, "-S", script];
  const options = { cwd: workspace.folder, env: workspace.env, timeout: PATIENCE };
  assert.deepEqual(execFileSync("nvim", args, options).toString().trim().split("\n"), [
    "own.b81:2",
    "sums.c:12",
    "tape.bas:3",
    "tape.bas:2",
  ]);
});
