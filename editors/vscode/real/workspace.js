// A scratch folder of a user's files, and the environment in which a real editor opens it.

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const ROOT = path.join(__dirname, "../../..");
const ZEDDY = process.env.ZEDDY_COMMAND ?? path.join(ROOT, "target/debug/zeddy");
/** Only a failing test waits this long. */
const PATIENCE = 300_000;

/** @typedef {ReturnType<typeof makeWorkspace>} Workspace */

/** @param {Record<string, string | Buffer>} files */
function makeWorkspace(files) {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "zeddy-")));
  const folder = path.join(home, "project");
  fs.mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) {
    fs.writeFileSync(path.join(folder, name), text);
  }
  const PATH = [path.dirname(ZEDDY), process.env.PATH].join(path.delimiter);
  const env = { PATH, HOME: home, ZEDDY_HOME: path.join(home, "zeddy") };
  return {
    home,
    folder,
    env,
    /** @type {(listing: string | Buffer, tape: string) => Buffer} */
    build: (input, tape) =>
      execFileSync(ZEDDY, ["build", "-", "-o", tape], { cwd: folder, env, input }),
    remove: () => fs.rmSync(home, { recursive: true, maxRetries: 10 }),
  };
}

module.exports = { PATIENCE, ROOT, ZEDDY, makeWorkspace };
