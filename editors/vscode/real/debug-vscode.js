// What docs/editors.md says of F5, done in real VS Code with this extension.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { openVsCode } = require("./vscode");
const { makeWorkspace } = require("./workspace");

/** A run that no breakpoint stops comes to an error in its fourth row. */
const FAULTY = "10 PRINT 1\n20 PRINT 2\n30 PRINT 3\n40 PRINT 1/0\n";
const OWN = '10 PRINT "HELLO"\n20 LET SCORE=6*7\n30 PRINT SCORE\n40 PRINT 1/0\n';

test("VS Code debugs listings and tapes", async (context) => {
  const workspace = makeWorkspace({ "own.bas": OWN });
  workspace.build(OWN, "own.p");
  workspace.build(FAULTY, "first.p");
  workspace.build(FAULTY, "second.p");
  const editor = await openVsCode(workspace, context);
  await editor.open("own.p", "first.p", "second.p", "own.bas");

  // F5 on a listing.
  await editor.breakAt("own.bas", 3);
  assert.equal(await editor.debug("own.bas"), "own.bas:3");
  await editor.showsVariable("SCORE", "42");
  await editor.consoleAnswers("screen", "HELLO");
  await editor.stop();

  // The listing's breakpoint holds in the tape that was built from it.
  assert.equal(await editor.debug("own.p"), "own.bas:3");
  await editor.stop();

  // Any other tape is listed, and its breakpoints last, from the tape's tab and from the listing's.
  assert.equal(await editor.debug("first.p"), "first.bas:4");
  await editor.stop();
  await editor.breakAt("first.bas", 2);
  assert.equal(await editor.debug("first.bas"), "first.bas:2");
  await editor.stop();

  // They stop no other tape, even one with the same lines.
  assert.equal(await editor.debug("second.p"), "second.bas:4");
  await editor.stop();
  await editor.breakAt("second.bas", 1);
  assert.equal(await editor.debug("second.p"), "second.bas:1");
  await editor.stop();
  assert.equal(await editor.debug("first.p"), "first.bas:2");
});
