// Which tsuyu program runs. It is never one that a workspace brings along.
import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import * as vscode from "vscode";

const SUFFIX = process.platform === "win32" ? ".exe" : "";

/** Left to itself, the system would look in the working directory too, which is the workspace. */
function findOnPath(name: string): string | undefined {
  if (/[\\/]/.test(name)) return undefined;
  const file = name.toLowerCase().endsWith(SUFFIX) ? name : name + SUFFIX;
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  return folders.map((folder) => join(folder, file)).find(existsSync);
}

/** The configured program, else the one inside the extension, else the one on PATH. */
export function findProgram(context: vscode.ExtensionContext): string {
  const bundled = context.asAbsolutePath(`tsuyu${SUFFIX}`);
  const configured = vscode.workspace.getConfiguration("tsuyu").get<string>("path");
  const name = configured || (existsSync(bundled) ? bundled : "tsuyu");
  const found = isAbsolute(name) ? [name, name + SUFFIX].find(existsSync) : findOnPath(name);
  if (found === undefined)
    throw new Error(
      `There is no program "${name}". Set tsuyu.path to an absolute path, or clear it.`,
    );
  return found;
}
