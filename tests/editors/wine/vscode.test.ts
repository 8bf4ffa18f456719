// The Windows extension as it is released, in VS Code on Windows' Node under Wine.
import { copyFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { openAtEndOfLine, page, runCommand, see, seeErrors, VsCode } from "../vscode";
import { makeWorld, setting } from "../world";

const spell = (path: string) => `z:${path}`;
const node = join(setting("TSUYU_TOOLS"), "node-windows/node.exe");
const world = makeWorld("扉の World");
for (const name of ["WINEPREFIX", "WINEDEBUG", "WINEDLLOVERRIDES"]) world.env[name] = setting(name);
world.env.NODE_SKIP_PLATFORM_CHECK = "1"; // Wine 8 calls itself Windows 7
world.env.TSUYU_CACHE_DIR = spell(join(world.home, "cache"));
world.env.NODE_OPTIONS = `--require "${spell(resolve("tests/editors/wine/preload.cjs"))}"`;
const vsix = resolve(setting("TSUYU_TEST_VSIX"));
const editor = new VsCode(world, { node: ["wine", node], spell }, vsix);

test("a slip in UdonSharp is marked, and its quick fix mends it", async () => {
  await openAtEndOfLine("Lamp.cs", 10);
  await see(".statusbar-item", "VRChat SDK");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("lamp.intensty = 1;");
  await seeErrors(1);
  await page.keyboard.press("F8");
  await runCommand("Auto Fix");
  await see(".view-line", "lamp.intensity");
  await seeErrors(0);
});

test("a Sobakasu name is completed, and found in the library", async () => {
  await openAtEndOfLine("door.sobakasu", 18);
  await see(".view-line", /let\sstep:\sf32/); // a hint, so tsuyu has the file
  await page.keyboard.type("\nstate.hinge.local_pos");
  await see(".suggest-widget .monaco-list-row.focused", "local_position");
  await page.keyboard.press("Tab");
  await runCommand("Go to Definition");
  await see(".tab.active", "objects.library.sobakasu");
});

test("a bare name never means a program in the workspace, as Windows would have it", async () => {
  copyFileSync("build/windows/tsuyu.exe", join(world.project, "planted.exe"));
  await runCommand("Notifications: Show Notifications");
  editor.configure({ "tsuyu.path": "planted" });
  await see(".notification-list-item", 'There is no program "planted"');
});
