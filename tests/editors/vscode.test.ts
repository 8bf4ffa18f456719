// The packaged extension in real VS Code.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  CODE_SERVER,
  insertFromSearch,
  OUTPUT,
  openAtEndOfLine,
  page,
  runCommand,
  screenshot,
  see,
  seeErrors,
  seeHighlighted,
  VsCode,
} from "./vscode";
import { CATALOG, makeWorld, setting } from "./world";

const world = makeWorld();
const editor = new VsCode(
  world,
  { node: [join(CODE_SERVER, "bin/node")], spell: (path) => path },
  join(OUTPUT, "tested.vsix"),
);

/** An extension that has nothing but its name. */
function packStandIn(publisher: string, name: string): string {
  const cwd = join(world.home, "stand-in");
  const manifest = { publisher, name, version: "0.0.1", engines: { vscode: "*" } };
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), JSON.stringify(manifest));
  const flags = ["--no-dependencies", "--allow-missing-repository", "--skip-license"];
  execFileSync("vsce", ["package", ...flags, "--out", "it.vsix"], { cwd, stdio: "ignore" });
  return join(cwd, "it.vsix");
}

test("a project has workspace symbols and the program, before any file is open", async () => {
  // The extension may not be active yet, and the picker does not ask again by itself.
  const symbol = page.locator(".quick-input-list .monaco-list-row", { hasText: "door.sobakasu" });
  await page.keyboard.press("F1");
  for (let tries = 0; !(await symbol.first().isVisible()); tries++) {
    assert.ok(tries < 120, "no workspace symbols");
    await page.locator(".quick-input-box input").fill(tries % 2 ? "#hinge" : "#hing");
    await symbol
      .first()
      .waitFor({ timeout: 500 })
      .catch(() => {});
  }
  await page.keyboard.press("Escape");

  await runCommand("Terminal: Create New Terminal");
  await see(".xterm-rows", "DoorWorld");
  await page.keyboard.type("tsuyu --version\n");
  await see(".xterm-rows", /tsuyu \d+\.\d+/);
  await runCommand("Terminal: Kill All Terminals");
});

test("the status bar shows the SDK, and hints show inferred types", async () => {
  await openAtEndOfLine("door.sobakasu", 18);
  await seeHighlighted("behavior");
  await see(".statusbar-item", /VRChat SDK 3\.\d+\.\d+/);
  await see(".view-line", /let\sstep:\sf32/);
});

test("completion lists a library type's functions, with their externs", async () => {
  await page.keyboard.type("\nstate.hinge.");
  await see(".suggest-widget .monaco-list-row", "local_position");
  await page.keyboard.type("set");
  await see(".suggest-widget .monaco-list-row.focused", "set_");
  await page.keyboard.press("Control+Space");
  await see(".suggest-details", "UnityEngineTransform.__set_");
  await screenshot("completion");

  await page.keyboard.type("_pos");
  await see(".suggest-widget .monaco-list-row.focused", "set_position");
  await page.keyboard.press("Tab");
  await see(".view-line", "state.hinge.set_position(value)");
  await runCommand("File: Revert File");
});

test("a misspelling is marked, and its quick fix mends it", async () => {
  await openAtEndOfLine("door.sobakasu", 17);
  await page.keyboard.press("Enter");
  await seeErrors(0);
  await page.keyboard.insertText("state.sign.set_actve(true);");
  await seeErrors(1);
  await page.keyboard.press("F8");
  await see(".marker-widget", "set_actve");
  await screenshot("diagnostic");
  await runCommand("Auto Fix");
  await see(".view-line", "state.sign.set_active(true);");
  await seeErrors(0);
  await runCommand("File: Revert File");
});

test("the API search inserts code", async () => {
  await openAtEndOfLine("hide.uasm", 13);
  await seeHighlighted("EXTERN");
  await page.keyboard.press("Enter");
  await insertFromSearch("Debug.LogWarning", "LogWarning");
  await see(".view-line", /EXTERN,\s"UnityEngineDebug.__LogWarning__SystemObject__SystemVoid"/);
  await seeErrors(1); // nothing was pushed for it
  await screenshot("assembly");
  await runCommand("File: Revert File");

  await openAtEndOfLine("door.sobakasu", 17);
  await page.keyboard.press("Enter");
  await insertFromSearch("Debug.LogWarning", "LogWarning");
  await see(".view-line", /extern\sUnityEngine.Debug.LogWarning\(message\)/);
  await page.keyboard.insertText("1");
  await page.keyboard.press("End");
  await page.keyboard.insertText(";");
  await seeErrors(0);
  await runCommand("File: Revert File");
});

test("a C# file has diagnostics, fixes, hover and completion", async () => {
  await openAtEndOfLine("Lamp.cs", 10);
  await see(".statusbar-item", "VRChat SDK");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("try { } finally { }");
  await seeErrors(1);
  await page.keyboard.press("F8");
  await see(".marker-widget", "UdonSharp does not compile");
  await screenshot("csharp");
  await runCommand("File: Revert File");
  await seeErrors(0);

  await openAtEndOfLine("Lamp.cs", 10);
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("lamp.intensty = 1;");
  await seeErrors(1);
  await page.keyboard.press("F8");
  await runCommand("Auto Fix");
  await see(".view-line", "lamp.intensity");
  await seeErrors(0);
  await runCommand("Show or Focus Hover");
  await see(".monaco-hover", "UnityEngineLight.__set_intensity");
  await page.keyboard.press("Escape");

  await page.keyboard.press("End");
  await page.keyboard.type("\nlamp.ra");
  await see(".suggest-widget .monaco-list-row.focused", "range");
  await page.keyboard.press("Escape");
  await runCommand("File: Revert File");

  await openAtEndOfLine("Lamp.cs", 7);
  await insertFromSearch("OnPlayerJoined", "OnPlayerJoined");
  await see(".view-line", /override\svoid\sOnPlayerJoined\(VRC.SDKBase.VRCPlayerApi\splayer\)/);
  await seeErrors(0);
  await runCommand("File: Revert File");
});

test("beside a C# extension, tsuyu diagnoses but does not complete", async () => {
  editor.installExtension(packStandIn("ms-dotnettools", "csharp"));
  await runCommand("Developer: Reload Window");
  await page.waitForEvent("load");
  await see(".statusbar-item", "VRChat SDK");
  await openAtEndOfLine("Lamp.cs", 10);
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("lamp.ra = 1;");
  await seeErrors(1);
  for (const _ of " = 1;") await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Control+Space");
  await see(".suggest-widget", "No suggestions");
  await page.keyboard.press("Escape");
  await runCommand("File: Revert File");
});

test("the status bar follows the catalog", async () => {
  const path = join(world.project, CATALOG);
  const catalog = JSON.parse(readFileSync(path, "utf8"));
  catalog.target.vrchatSdkVersion = "9.9.9";
  writeFileSync(path, JSON.stringify(catalog));
  await see(".statusbar-item", "VRChat SDK 9.9.9");
});

test("building a catalog without the SDK says what is missing, and asks nothing", async () => {
  await runCommand("tsuyu: Build Udon API Catalog");
  await see(".notification-list-item", "com.vrchat.worlds");
});

test("a restart finds a program that was missing", async () => {
  const program = join(world.home, "later");
  await openAtEndOfLine("door.sobakasu", 1);
  await runCommand("Notifications: Show Notifications");
  editor.configure({ "tsuyu.path": program });
  await see(".notification-list-item", program);
  symlinkSync(setting("TSUYU_TEST_BINARY"), program);
  await page.locator(".statusbar-item", { hasText: "VRChat SDK" }).waitFor({ state: "hidden" });
  await runCommand("tsuyu: Restart Language Server");
  await see(".statusbar-item", "VRChat SDK");
  await runCommand("Notifications: Clear All Notifications");
});

test("a program in the workspace never runs, and a corrected path does", async () => {
  const planted = "#!/bin/sh\ntouch planted-ran\n";
  writeFileSync(join(world.project, "planted"), planted, { mode: 0o755 });
  await openAtEndOfLine("door.sobakasu", 1);
  // Of several messages in quick succession, some get no toast. The list has them all.
  await runCommand("Notifications: Show Notifications");
  editor.configure({ "tsuyu.path": "./planted" });
  await see(".notification-list-item", 'There is no program "./planted"');
  await page.locator(".statusbar-item", { hasText: "VRChat SDK" }).waitFor({ state: "hidden" });
  assert.ok(!existsSync(join(world.project, "planted-ran")));

  editor.configure({ "tsuyu.path": join(world.project, "Assets/hide.uasm") });
  await see(".notification-list-item", "EACCES");
  editor.configure({});
  await see(".statusbar-item", "VRChat SDK");
  await runCommand("Notifications: Clear All Notifications");
});
