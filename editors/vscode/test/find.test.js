const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { findProgram, findZeddy } = require("../out/find");

test("a source file stands for its tape, and the command is found off the PATH", (context) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "zeddy-"));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  const at = (...parts) => path.join(folder, ...parts);
  fs.mkdirSync(at("bin"));
  for (const file of [at("game.P"), at("bin", "zeddy")]) fs.writeFileSync(file, "");

  assert.equal(findProgram(at("src", "game.c")), at("game.P"));
  assert.equal(findProgram(at("other.asm")), undefined);
  assert.equal(findProgram(at("game.bas")), at("game.bas"));
  assert.equal(findZeddy({ PATH: folder, CARGO_HOME: folder }), at("bin", "zeddy"));
  assert.equal(findZeddy({ PATH: folder, CARGO_HOME: at("none") }), undefined);
});
