// Starts the language server, and `zeddy dap` for the open file with or without a launch.json.

import * as path from "node:path";
import * as vscode from "vscode";
import { findProgram, findZeddy } from "./find";
import { activateLanguage, deactivateLanguage } from "./language";
import { listingOpener } from "./listing";

const DEFAULTS: vscode.DebugConfiguration = {
  type: "zeddy",
  request: "launch",
  name: "Debug in zeddy",
};

export const deactivate = deactivateLanguage;

export function activate(context: vscode.ExtensionContext): void {
  activateLanguage(context);
  context.subscriptions.push(
    vscode.debug.registerDebugConfigurationProvider("zeddy", {
      resolveDebugConfiguration: (_, configuration) => ({ ...DEFAULTS, ...configuration }),
      resolveDebugConfigurationWithSubstitutedVariables: withProgram,
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory("zeddy", {
      createDebugAdapterDescriptor: adapter,
    }),
    vscode.debug.registerDebugAdapterTrackerFactory("zeddy", listingOpener),
    vscode.commands.registerCommand("zeddy.debug", debugFile),
  );
}

function debugFile(file: vscode.Uri | undefined = openFile()): Thenable<boolean> {
  const folder = file && vscode.workspace.getWorkspaceFolder(file);
  return vscode.debug.startDebugging(folder, { ...DEFAULTS, program: file?.fsPath });
}

/** A tape is not text, so it has a tab but no text editor. */
function openFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const hasFile = input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom;
  return hasFile ? input.uri : vscode.window.activeTextEditor?.document.uri;
}

function withProgram(
  folder: vscode.WorkspaceFolder | undefined,
  configuration: vscode.DebugConfiguration,
): vscode.DebugConfiguration {
  if (configuration.state) {
    return { cwd: folder?.uri.fsPath, ...configuration };
  }
  const file: string | undefined = configuration.program ?? openFile()?.fsPath;
  if (file === undefined) {
    throw new Error("Open a listing or a tape to debug, or give `program` in launch.json.");
  }
  const cwd: string = configuration.cwd ?? folder?.uri.fsPath ?? path.dirname(file);
  const program = findProgram(
    path.isAbsolute(file) || !path.extname(file) ? file : path.join(cwd, file),
  );
  if (program === undefined) {
    throw new Error(
      `There is no tape for ${path.basename(file)}. Build it, or give \`program\` in launch.json.`,
    );
  }
  return { ...configuration, cwd, program };
}

function adapter(session: vscode.DebugSession): vscode.DebugAdapterExecutable {
  const settings = vscode.workspace.getConfiguration("zeddy", session.workspaceFolder);
  const command = settings.get<string>("path") || findZeddy(process.env);
  if (command === undefined) {
    throw new Error(
      "The zeddy command was not found. Install it, or give its place in the setting zeddy.path.",
    );
  }
  return new vscode.DebugAdapterExecutable(command, ["dap"]);
}
