// Drives `zeddy dap` with VS Code's own test client. ZEDDY_COMMAND names the build to test.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const ROOT = path.join(__dirname, "../../..");
const ZEDDY = process.env.ZEDDY_COMMAND ?? path.join(ROOT, "target/debug/zeddy");
const project = (name) => path.join(ROOT, "tests/debugger/projects", name);
const SUMS = `10 DIM A(2,3)

20 FOR I=1 TO 3
30 GOSUB 100
40 NEXT I
50 PRINT A(2,3)
60 STOP
100 LET A(2,I)=I*I
110 LET N$=STR$ I
120 RETURN
`;

/** An editor with an adapter and a folder of its own, and `sums.bas` in that. */
class Editor extends DebugClient {
  static async open(context, listing = SUMS) {
    const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "zeddy-")));
    const env = { PATH: process.env.PATH, ZEDDY_HOME: folder };
    const editor = new Editor(ZEDDY, "dap", "zeddy", { cwd: folder, env });
    Object.assign(editor, {
      folder,
      listing: path.join(folder, "sums.bas"),
      output: "",
      defaultTimeout: 120000,
    });
    fs.writeFileSync(editor.listing, listing);
    editor.on("output", (event) => {
      editor.output += event.body.output;
    });
    await editor.start();
    context.after(async () => {
      await editor.stop();
      fs.rmSync(folder, { recursive: true });
    });
    return editor;
  }

  async ask(command, body = {}) {
    return (await this.send(command, { threadId: 1, ...body })).body;
  }

  async load(program, options = {}) {
    await Promise.all([
      this.waitForEvent("initialized"),
      this.launch({ program, headless: true, ...options }),
    ]);
  }

  async breakAt(file, ...breakpoints) {
    return (await this.ask("setBreakpoints", { source: { path: file }, breakpoints })).breakpoints;
  }

  /** Gives the reason for the next stop, and the innermost line. */
  async go(command, body) {
    const [event] = await Promise.all([this.waitForEvent("stopped"), this.ask(command, body)]);
    this.frames = (await this.ask("stackTrace")).stackFrames;
    return `${event.body.reason} ${this.frames[0].line}`;
  }

  async runToEnd(command) {
    const [exited] = await Promise.all([
      this.waitForEvent("exited"),
      this.waitForEvent("terminated"),
      this.ask(command),
    ]);
    return exited.body.exitCode;
  }

  async scope(name, depth = 0) {
    const { scopes } = await this.ask("scopes", { frameId: this.frames[depth].id });
    return scopes.find((scope) => scope.name === name).variablesReference;
  }

  async variables(variablesReference) {
    const { variables } = await this.ask("variables", { variablesReference });
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
  }

  async value(expression, depth = 0) {
    return (await this.ask("evaluate", { expression, frameId: this.frames[depth].id })).result;
  }

  async watch(variablesReference, name, more) {
    const { dataId } = await this.ask("dataBreakpointInfo", { variablesReference, name });
    await this.ask("setDataBreakpoints", { breakpoints: [{ dataId, ...more }] });
  }
}

test("a breakpoint on the first line is hit", async (context) => {
  const editor = await Editor.open(context);
  await editor.hitBreakpoint(
    { program: editor.listing, headless: true },
    { path: editor.listing, line: 1 },
  );
});

test("a listing is stepped both ways, with its GOSUBs and variables", async (context) => {
  const editor = await Editor.open(context);
  await editor.load(editor.listing);
  const placed = await editor.breakAt(
    editor.listing,
    { line: 9, condition: "I=2" },
    { line: 2, logMessage: "start {A(1,1)+1}" },
    { line: 99 },
    { line: 4, condition: "I>" },
  );
  assert.deepEqual(
    placed.map((it) => it.verified && it.line),
    [9, 3, false, false],
  );
  assert.equal(await editor.go("configurationDone"), "breakpoint 9");
  assert.equal(editor.output, "start 1\n");
  assert.deepEqual(
    editor.frames.map((it) => `${it.line}: ${it.name}`),
    ["9: 110 LET N$=STR$ I", "4: 30 GOSUB 100"],
  );

  const basic = await editor.scope("Variables");
  const variables = await editor.variables(basic);
  assert.deepEqual([variables.I.value, variables.N$.value], ["2", '"1"']);
  const rows = await editor.variables(variables["A()"].variablesReference);
  assert.equal(rows["A(2)"].value, "{1, 4, 0}");
  const set = await editor.ask("setVariable", {
    variablesReference: rows["A(2)"].variablesReference,
    name: "A(2,1)",
    value: "SQR 49",
  });
  assert.deepEqual([set.value, await editor.value("A(2,1)+I")], ["7", "9"]);

  await editor.watch(basic, "N$", { condition: "I=3" });
  assert.equal(await editor.go("stepOut"), "step 5");
  assert.equal(await editor.go("next"), "step 4");
  assert.equal(await editor.go("stepIn"), "step 8");
  assert.equal(await editor.go("continue"), "data breakpoint 10");
  assert.equal(await editor.go("stepBack"), "step 9");
  assert.equal(await editor.go("reverseContinue"), "breakpoint 9");
  assert.equal(await editor.value("I"), "2");
  await editor.ask("setDataBreakpoints", { breakpoints: [] });
  assert.equal(await editor.runToEnd("continue"), 0);
  assert.match(editor.output, /^9\n+9\/60\n$/m);
});

test("a tape is listed for the editor, and takes run's options", async (context) => {
  const editor = await Editor.open(context, "10 INPUT X\n20 INPUT Y\n30 PRINT X/Y\n");
  execFileSync(ZEDDY, ["build", "sums.bas", "-o", "sums.p"], { cwd: editor.folder, stdio: "pipe" });
  fs.rmSync(editor.listing);
  await editor.load("sums.p", { stopOnEntry: true, input: [6], ram: "2k", saveState: "end.state" });
  assert.equal(await editor.go("configurationDone"), "entry 1");
  const { source } = editor.frames[0];
  assert.match(fs.readFileSync(source.path, "utf8"), /^ {2}20 INPUT Y$/m);
  assert.equal(await editor.go("continue"), "pause 2");
  await editor.ask("evaluate", { expression: "input 0", context: "repl" });
  await editor.ask("setBreakpoints", { source, breakpoints: [{ line: 3 }] });
  assert.equal(await editor.go("continue"), "breakpoint 3");
  assert.equal(await editor.value("PEEK 16389+X"), "78");
  assert.equal(await editor.go("continue"), "exception 3");
  assert.equal(await editor.runToEnd("continue"), 3);
  assert.ok(fs.existsSync(path.join(editor.folder, "end.state")));
});

test("assembler has its lines, calls, registers, memory and instructions", async (context) => {
  const editor = await Editor.open(context);
  await editor.load(project("game.bas"));
  await editor.breakAt(
    project("draw.inc"),
    { line: 18, condition: "c>8" },
    { line: 2, logMessage: "bar of {c}" },
  );
  assert.equal(await editor.go("configurationDone"), "breakpoint 18");
  assert.equal(editor.output, "bar of 4\nbar of 8\nbar of 12 ($0C)\n");
  assert.deepEqual(
    editor.frames.map((it) => `${it.name} ${it.source.name}:${it.line}`),
    ["row draw.inc:18", "draw draw.inc:4", "start game.asm:18", "10 PRINT USR 16514 game.bas:2"],
  );

  const registers = await editor.scope("Registers");
  await editor.ask("setVariable", { variablesReference: registers, name: "c", value: "20 ($0C)" });
  assert.equal((await editor.variables(registers)).bc.value, "276 ($0114)");
  const globals = await editor.scope("Globals");
  const { memoryReference } = (await editor.variables(globals)).lives;
  await editor.ask("writeMemory", { memoryReference, offset: 1, data: "AQ==" });
  assert.equal((await editor.ask("readMemory", { memoryReference, count: 3 })).data, "AwFB");
  assert.equal(
    (await editor.ask("readMemory", { memoryReference: "0xFFFF", count: 3 })).unreadableBytes,
    2,
  );

  const here = editor.frames[0].instructionPointerReference;
  const { instructions } = await editor.ask("disassemble", {
    memoryReference: here,
    instructionOffset: -2,
    instructionCount: 4,
  });
  assert.deepEqual(
    instructions.map((it) => `${it.line} ${it.instruction}`),
    ["16 ld hl,($400C) <D_FILE>", "17 ld de,$0021", "18 add hl,de", "19 djnz $40BA <down>"],
  );
  const beforeRom = await editor.ask("disassemble", {
    memoryReference: "0x0000",
    instructionOffset: -200,
    instructionCount: 400,
  });
  assert.deepEqual(
    [beforeRom.instructions.length, beforeRom.instructions[200].address],
    [400, "0x0000"],
  );

  await editor.watch(globals, "lives", { accessType: "read" });
  await editor.ask("setFunctionBreakpoints", { breakpoints: [{ name: "rest" }] });
  await editor.ask("setInstructionBreakpoints", {
    breakpoints: [{ instructionReference: here, offset: 3 }],
  });
  assert.equal(await editor.go("next", { granularity: "instruction" }), "step 19");
  assert.equal(await editor.go("continue"), "instruction breakpoint 20");
  assert.equal(await editor.go("stepOut"), "step 5");
  assert.equal(await editor.go("stepBack"), "instruction breakpoint 20");
  assert.equal(await editor.go("continue"), "function breakpoint 24");
  assert.equal(await editor.go("continue"), "data breakpoint 29");
  assert.equal(await editor.runToEnd("continue"), 0);
  assert.match(editor.output, /^259$/m);
});

test("C has its locals in every frame", async (context) => {
  const editor = await Editor.open(context);
  await editor.load(project("sums.bas"));
  await editor.breakAt(project("sums.c"), { line: 14, condition: "n == 4" });
  assert.equal(await editor.go("configurationDone"), "breakpoint 14");
  assert.deepEqual(
    editor.frames.slice(0, 3).map((it) => `${it.name}:${it.line}`),
    ["square:14", "add:19", "main:32"],
  );
  await editor.ask("setExpression", { expression: "n", value: "20", frameId: editor.frames[2].id });
  assert.equal((await editor.variables(await editor.scope("Locals", 2))).n.value, "20 ($14)");
  assert.deepEqual([await editor.value("n", 1), await editor.value("result-n")], ["4", "12 ($0C)"]);
  const { squares } = await editor.variables(await editor.scope("Globals"));
  assert.equal((await editor.variables(squares.variablesReference))["squares[3]"].value, "0");
  await editor.runToEnd("continue");
  assert.match(editor.output, /^30$/m);
});

test("an endless program can be paused", async (context) => {
  const editor = await Editor.open(context, "10 GOTO 10");
  await editor.load(editor.listing, { timeout: 1000000 });
  await editor.ask("configurationDone");
  assert.equal(await editor.go("pause"), "pause 1");
});

test("a malformed or unknown request gets an error, and the adapter goes on", async (context) => {
  const editor = await Editor.open(context);
  await assert.rejects(editor.ask("stackTrace"), /must follow `launch`/);
  await assert.rejects(editor.launch({}), /needs `program`/);
  await assert.rejects(editor.launch({ program: "missing.p" }), /missing\.p/);
  await assert.rejects(editor.launch({ program: editor.listing, ram: "3k" }), /--ram/);
  await editor.load(editor.listing, { stopOnEntry: true, colour: true });
  assert.match(editor.output, /`colour` is no option/);
  assert.equal(await editor.go("configurationDone"), "entry 1");
  await assert.rejects(editor.ask("frobnicate"), /does not know/);
  const wrong = {
    frameId: "x",
    variablesReference: -1,
    memoryReference: 5,
    source: 1,
    breakpoints: {},
    expression: null,
  };
  const commands =
    "scopes variables setVariable setExpression evaluate readMemory writeMemory disassemble setBreakpoints setDataBreakpoints dataBreakpointInfo launch";
  for (const command of commands.split(" ")) {
    await assert.rejects(editor.ask(command, wrong));
  }
  assert.equal(await editor.go("next"), "step 3");
});
