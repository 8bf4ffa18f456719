// Neovim, Emacs and Helix, each with the set-up in configs/editors installed as its comment says.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { dirname, join, resolve } from "node:path";
import { type TestContext, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { install, makeWorld, setting, type World } from "./world";

const PATIENCE_MS = 60_000;

function worldWithEditors(context: TestContext): World {
  const world = makeWorld();
  const editors = join(setting("TSUYU_TOOLS"), "editors/bin");
  world.env.PATH = [dirname(setting("TSUYU_TEST_BINARY")), editors, world.env.PATH].join(":");
  context.after(world.remove);
  return world;
}

function runScript(world: World, program: string, args: string[]): void {
  const options = { cwd: world.project, env: world.env, timeout: PATIENCE_MS };
  const { status, stdout, stderr } = spawnSync(program, args, options);
  assert.equal(status, 0, `${stdout}${stderr}`);
  assert.match(`${stdout}${stderr}`, /all passed/);
}

test("Neovim", (context) => {
  const world = worldWithEditors(context);
  install("configs/editors/neovim.lua", join(world.home, ".config/nvim/plugin/tsuyu.lua"));
  const script = resolve("tests/editors/neovim.lua");
  runScript(world, "nvim", ["--headless", "-n", "-c", `luafile ${script}`]);
});

test("Emacs", (context) => {
  const files = ["configs/editors/emacs.el", "tests/editors/emacs.el"];
  const loads = files.flatMap((file) => ["-l", resolve(file)]);
  runScript(worldWithEditors(context), "emacs", ["--batch", "-f", "package-initialize", ...loads]);
});

test("Helix", async (context) => {
  const world = worldWithEditors(context);
  install("configs/editors/helix.toml", join(world.home, ".config/helix/languages.toml"));
  const tmux = (...args: string[]) =>
    execFileSync("tmux", ["-S", join(world.home, "tmux"), ...args], {
      cwd: world.project,
      env: world.env,
      encoding: "utf8",
    });

  // A terminal announces nothing, so its screen is polled.
  async function waitFor(text: string): Promise<void> {
    const deadline = Date.now() + PATIENCE_MS;
    for (let screen = ""; !screen.includes(text); screen = tmux("capture-pane", "-p")) {
      assert.ok(Date.now() < deadline, `no "${text}" in:\n${screen}`);
      await setTimeout(50);
    }
  }

  tmux("new-session", "-d", "-x", "160", "-y", "45", "hx", "Assets/door.sobakasu:17");
  try {
    await waitFor("on interact");
    tmux("send-keys", "o", "state.angel;");
    await waitFor("●");
    tmux("send-keys", "Enter", "state.hinge.");
    await waitFor("local_position");
    tmux("send-keys", "Escape");
    await waitFor("NOR");
    tmux("send-keys", ":open Assets/Lamp.cs:10", "Enter");
    await waitFor("UdonSharpBehaviour");
    tmux("send-keys", "o", "try { } finally { }", "Escape");
    await waitFor("●");
  } finally {
    tmux("kill-server");
  }
});
