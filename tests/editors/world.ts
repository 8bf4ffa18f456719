// A scratch Unity project and home folder for an editor to work in. Tests run from the repository's root.
import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const CATALOG = "Packages/com.skytomo221.sobakasu/UdonApiCatalog~/udon-api-catalog.json";

export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set; run 'make test-editors'`);
  return value;
}

export interface World {
  home: string;
  project: string;
  env: NodeJS.ProcessEnv;
  remove(): void;
}

export function makeWorld(name = "DoorWorld"): World {
  const home = mkdtempSync(join(tmpdir(), "tsuyu-editor-"));
  const project = join(home, name);
  cpSync("tests/fixtures/door-world", project, { recursive: true });
  install("configs/starter-catalog.json", join(project, CATALOG));
  install("tests/editors/Lamp.cs", join(project, "Assets/Lamp.cs"));
  for (const folder of ["ProjectSettings", "Packages/com.vrchat.worlds"])
    mkdirSync(join(project, folder));
  const env = { HOME: home, LANG: "C.UTF-8", PATH: process.env.PATH };
  return { home, project, env, remove: () => rmSync(home, { recursive: true, maxRetries: 5 }) };
}

export function install(file: string, destination: string): void {
  mkdirSync(dirname(destination), { recursive: true });
  cpSync(file, destination);
}
