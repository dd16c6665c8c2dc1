// Starts `zeddy lsp` for ZX81 BASIC, and asks how to renumber.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { findZeddy } from "./find";

const LANGUAGE = "zx81-basic";
const HIGHEST_LINE = 9999;

interface Numbering {
  start?: number;
  step?: number;
  labels?: boolean;
}

let client: LanguageClient | undefined;
/** Starts and stops take turns, since a setting can change while one is under way. */
let changes: Promise<void> = Promise.resolve();

export function activateLanguage(context: vscode.ExtensionContext): void {
  const restart = (): void => {
    changes = changes.then(stop).then(start);
  };
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("zeddy.path")) restart();
    }),
    vscode.commands.registerCommand("zeddy.renumber", async () => {
      const start = await askNumber("The first line's number");
      const step = start && (await askNumber("What each number goes up by"));
      if (step) await renumber({ start, step });
    }),
    vscode.commands.registerCommand("zeddy.useLabels", () => renumber({ labels: true })),
  );
  restart();
}

export function deactivateLanguage(): Promise<void> {
  return changes.then(stop);
}

async function start(): Promise<void> {
  const setting = vscode.workspace.getConfiguration("zeddy").get<string>("path");
  const command = setting || findZeddy(process.env);
  if (command === undefined) {
    void vscode.window.showWarningMessage(
      "Checking BASIC needs the zeddy command. Install it, or give its place in the setting zeddy.path.",
    );
    return;
  }
  const options = { documentSelector: [{ language: LANGUAGE }] };
  client = new LanguageClient("zeddy", "zeddy", { command, args: ["lsp"] }, options);
  // The client has already shown the user any failure.
  await client.start().catch(() => undefined);
}

async function stop(): Promise<void> {
  if (client?.isRunning()) await client.stop().catch(() => undefined);
  client = undefined;
}

async function askNumber(prompt: string): Promise<number | undefined> {
  const isValid = (text: string): boolean =>
    /^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= HIGHEST_LINE;
  const text = await vscode.window.showInputBox({
    prompt,
    value: "10",
    validateInput: (text) => (isValid(text) ? undefined : `Give 1 to ${HIGHEST_LINE}.`),
  });
  return text === undefined ? undefined : Number(text);
}

async function renumber(numbering: Numbering): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (client === undefined || document?.languageId !== LANGUAGE) return;
  const uri = client.code2ProtocolConverter.asUri(document.uri);
  try {
    await client.sendRequest("workspace/executeCommand", {
      command: "zeddy.renumberLines",
      arguments: [{ uri, ...numbering }],
    });
  } catch (error) {
    void vscode.window.showErrorMessage(`Not renumbered: ${(error as Error).message}.`);
  }
}
