// Finding the command and the program. Nothing here needs the editor.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";

const SOURCE = /\.(asm|z80|a80|s|c)$/i;
const TAPE_FOLDERS = [".", "..", "build", "../build"];

/** An editor that was not started from a shell may not have Cargo's folder on its PATH. */
export function findZeddy(environment: NodeJS.ProcessEnv): string | undefined {
  const name = process.platform === "win32" ? "zeddy.exe" : "zeddy";
  const cargo = path.join(environment.CARGO_HOME ?? path.join(homedir(), ".cargo"), "bin");
  const folders = [...(environment.PATH ?? "").split(path.delimiter), cargo];
  return folders
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, name))
    .find((file) => existsSync(file));
}

/** What to load for a file: itself, or for a source file, the tape that was made from it. */
export function findProgram(file: string): string | undefined {
  if (!SOURCE.test(file)) {
    return file;
  }
  const { dir, name } = path.parse(file);
  return TAPE_FOLDERS.flatMap((folder) =>
    [".p", ".P"].map((ext) => path.join(dir, folder, name + ext)),
  ).find((tape) => existsSync(tape));
}
