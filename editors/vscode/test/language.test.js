// Drives `zeddy lsp` with the protocol library of VS Code's own client. ZEDDY_COMMAND names the build.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const lsp = require("vscode-languageserver-protocol/node");
const { TextDocument } = require("vscode-languageserver-textdocument");

const ZEDDY = process.env.ZEDDY_COMMAND ?? path.join(__dirname, "../../../target/debug/zeddy");
const GAME = `1 LET SCORE=0
2 GOSUB 7
3 PRINT "🮐🮑";SCROE;PEEK 16396
4 STOP
6 REM ADD ONE
7 LET SCORE=SCORE+1
8 RETURN
`;

/** An editor with a server and a folder of its own, and one listing open. */
class Editor {
  static async open(context, text) {
    const editor = new Editor();
    editor.folder = fs.mkdtempSync(path.join(os.tmpdir(), "zeddy £ "));
    editor.uri = pathToFileURL(path.join(editor.folder, "game.bas")).href;
    editor.server = spawn(ZEDDY, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
    editor.connection = lsp.createProtocolConnection(editor.server.stdout, editor.server.stdin);
    context.after(() => {
      editor.connection.dispose();
      editor.server.kill();
      fs.rmSync(editor.folder, { recursive: true });
    });
    editor.connection.onNotification(lsp.PublishDiagnosticsNotification.type, (published) =>
      editor.onDiagnostics(published.diagnostics),
    );
    editor.connection.onRequest(lsp.ApplyWorkspaceEditRequest.type, ({ edit }) => {
      editor.onEdit(edit);
      return { applied: true };
    });
    editor.connection.listen();
    const hello = { processId: null, rootUri: null, capabilities: {} };
    editor.capabilities = (await editor.connection.sendRequest("initialize", hello)).capabilities;
    await editor.connection.sendNotification("initialized", {});
    editor.document = TextDocument.create(editor.uri, "zx81-basic", 1, text);
    const textDocument = { uri: editor.uri, languageId: "zx81-basic", version: 1, text };
    await editor.tell("didOpen", { textDocument });
    return editor;
  }

  async tell(method, params) {
    const published = new Promise((resolve) => {
      this.onDiagnostics = resolve;
    });
    await this.connection.sendNotification(`textDocument/${method}`, params);
    this.diagnostics = await published;
  }

  async type(text) {
    const version = this.document.version + 1;
    TextDocument.update(this.document, [{ text }], version);
    const textDocument = { uri: this.uri, version };
    await this.tell("didChange", { textDocument, contentChanges: [{ text }] });
  }

  /** A request about the place where `text` begins. */
  ask(method, text = "", more = {}) {
    const position = this.document.positionAt(this.document.getText().indexOf(text));
    const params = { textDocument: { uri: this.uri }, position, ...more };
    return this.connection.sendRequest(`textDocument/${method}`, params);
  }

  edited(edit) {
    return TextDocument.applyEdits(this.document, edit.changes[this.uri]);
  }

  async renumber(how) {
    const applied = new Promise((resolve) => {
      this.onEdit = resolve;
    });
    const command = { command: "zeddy.renumberLines", arguments: [{ uri: this.uri, ...how }] };
    await this.connection.sendRequest("workspace/executeCommand", command);
    return this.edited(await applied);
  }
}

test("a warning is placed past wide characters, and its quick fix clears it", async (context) => {
  const editor = await Editor.open(context, GAME.replaceAll("\n", "\r\n"));
  const [warning, ...others] = editor.diagnostics;
  assert.deepEqual([warning.code, warning.severity, others], ["unset-variable", 2, []]);
  assert.equal(editor.document.getText(warning.range), "SCROE");

  const wanted = { range: warning.range, context: { diagnostics: [warning], only: ["quickfix"] } };
  const [fix, allow] = await editor.ask("codeAction", "", wanted);
  assert.equal(fix.title, "Change SCROE to SCORE");
  for (const text of [editor.edited(fix.edit), editor.edited(allow.edit)]) {
    await editor.type(text);
    assert.deepEqual(editor.diagnostics, []);
  }
});

test("hovers tell of keywords, bytes and system variables", async (context) => {
  const editor = await Editor.open(context, GAME);
  const hover = async (text) => (await editor.ask("hover", text)).contents.value;
  assert.match(await hover("GOSUB"), /RETURN then comes back/);
  assert.match(await hover("1 LET"), /19 bytes, of which 6 are hidden/);
  assert.match(await hover("16396"), /`D_FILE`, low byte/);
});

test("definitions, references, renaming and the outline", async (context) => {
  const editor = await Editor.open(context, GAME);
  const rows = (locations) => locations.map((it) => it.range.start.line);
  assert.deepEqual(rows(await editor.ask("definition", "7\n")), [5]);
  const all = { context: { includeDeclaration: true } };
  assert.deepEqual(rows(await editor.ask("references", "SCORE", all)), [0, 5, 5]);
  const renamed = await editor.ask("rename", "SCORE", { newName: "POINTS" });
  assert.equal(editor.edited(renamed), GAME.replaceAll("SCORE", "POINTS"));
  await assert.rejects(editor.ask("rename", "SCORE", { newName: "2X" }), /a letter/);
  const [routine] = await editor.ask("documentSymbol");
  assert.deepEqual([routine.name, routine.range.end.line], ["7 ADD ONE", 6]);
});

test("colours and completions", async (context) => {
  const editor = await Editor.open(context, '10 PRINT "🮐";RND\n');
  const { data } = await editor.ask("semanticTokens/full");
  const types = editor.capabilities.semanticTokensProvider.legend.tokenTypes;
  const tokens = data.flatMap((_, at) =>
    at % 5 ? [] : [`${data[at + 1]}+${data[at + 2]} ${types[data[at + 3]]}`],
  );
  assert.deepEqual(tokens, ["0+2 namespace", "3+5 keyword", "6+4 string", "5+3 function"]);

  await editor.type('10 PRINT "\\:"\n20 GOS\n');
  const keyword = (await editor.ask("completion", "S\n")).find((it) => it.label === "GOSUB");
  assert.equal(keyword.detail, "GOSUB line");
  const graphic = (await editor.ask("completion", '"\n')).find((it) => it.label === "▛");
  assert.match(TextDocument.applyEdits(editor.document, [graphic.textEdit]), /^10 PRINT "▛"/);
});

test("renumbering edits the text, or names the line that stops it", async (context) => {
  const editor = await Editor.open(context, GAME);
  assert.match(await editor.renumber({ start: 100, step: 5 }), /^100 LET.*\n105 GOSUB 125\n/);
  assert.match(await editor.renumber({ labels: true }), /^GOSUB @line7$/m);
  await editor.type("1 INPUT N\n2 GOTO N\n");
  await assert.rejects(editor.renumber({}), /line 2 works out where/);
});

test("a listing includes the files beside it", async (context) => {
  const editor = await Editor.open(context, "#!include code.bin\n1 REM\n");
  assert.match(editor.diagnostics[0].message, /no such file/);
  fs.writeFileSync(path.join(editor.folder, "code.bin"), "x");
  await editor.type("#!include code.bin\n1 REM\n");
  assert.match(editor.diagnostics[0].message, /were put in the REM/);
});

test("no stage of typing a listing stops the server", async (context) => {
  const editor = await Editor.open(context, "");
  assert.deepEqual(editor.diagnostics, []);
  const stages = [...GAME].map((_, count) => [...GAME].slice(0, count).join(""));
  const position = { line: 2, character: 11 };
  for (const text of [...stages, "\0\0", "\uFEFF1 A\u2028B", `1 PRINT ${"(".repeat(50000)}`]) {
    await editor.type(text);
    for (const method of ["hover", "completion", "documentSymbol", "semanticTokens/full"]) {
      await editor.ask(method, "", { position });
    }
  }
  await editor.type(GAME);
  assert.equal(editor.diagnostics.length, 1);
});

test("a malformed request gets an error, and the next is served", async (context) => {
  const editor = await Editor.open(context, GAME);
  const { InvalidParams, MethodNotFound } = lsp.ErrorCodes;
  await assert.rejects(editor.ask("hover", "", { position: "here" }), { code: InvalidParams });
  await assert.rejects(editor.ask("nonsense"), { code: MethodNotFound });
  const closed = { textDocument: { uri: "file:///closed.bas" } };
  await assert.rejects(editor.ask("hover", "", closed), /is not open/);

  let received = "";
  editor.server.stdout.on("data", (bytes) => {
    received += bytes;
  });
  editor.server.stdin.write("Content-Length: 5\r\n\r\n{oops");
  editor.server.stdin.write('Content-Length: 22\r\n\r\n{"id":"x","method":42}');
  editor.server.stdin.write("Content-Length: 99999999999999999\r\n\r\n");
  await editor.connection.sendNotification("textDocument/didChange", { textDocument: 1 });
  assert.ok(await editor.ask("hover", "GOSUB"));
  const codes = received.match(/-32\d00/g);
  assert.deepEqual(codes, ["-32700", "-32600", "-32700"]);

  await editor.connection.sendRequest("shutdown");
  const exited = once(editor.server, "exit");
  await editor.connection.sendNotification("exit");
  assert.deepEqual(await exited, [0, null]);
});
