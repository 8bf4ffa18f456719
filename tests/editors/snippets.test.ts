// What "Search Udon API" inserts, for hits that the real program gives.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { type Hit, replacedBy, snippetFor } from "../../client/vscode/src/snippets";
import { makeWorld, setting } from "./world";

const world = makeWorld();
after(world.remove);

function hitFor(query: string, declaration: string): Hit {
  const args = ["search", "--no-daemon", "--json", query];
  const options = { cwd: world.project, env: world.env, encoding: "utf8" } as const;
  const { hits } = JSON.parse(execFileSync(setting("TSUYU_TEST_BINARY"), args, options));
  const hit = (hits as Hit[]).find((each) => each.declaration.includes(declaration));
  assert.ok(hit, `no hit has "${declaration}"`);
  return hit;
}

/** The text that the editor shows before any place is filled in. */
const inserted = (hit: Hit, language: string, before = "") =>
  snippetFor(hit, language, before)?.replaceAll(/\$\{\d+:(.*?)\}/g, "$1");

// The query, a part of the hit's declaration, and the code in C#. Sobakasu's has `extern` before it.
const EXPRESSIONS = [
  ["Debug.LogWarning", "(object message)", "UnityEngine.Debug.LogWarning(message)"],
  ["Time.deltaTime", "get;", "UnityEngine.Time.deltaTime"],
  ["Transform.position", "set;", "instance.position = value"],
  ["GameObject.GetComponent", "<T>()", "instance.GetComponent<T>()"],
  ["Vector3 new", "z)", "new UnityEngine.Vector3(x, y, z)"],
  ["Vector3 op_Addition", "operator +", "a + b"],
] as const;

test("a member becomes an expression", () => {
  for (const [query, declaration, code] of EXPRESSIONS) {
    const hit = hitFor(query, declaration);
    assert.equal(inserted(hit, "csharp"), code);
    assert.equal(inserted(hit, "sobakasu"), `extern ${code}`);
    assert.equal(inserted(hit, "sobakasu", "let x = extern "), code);
    assert.equal(inserted(hit, "markdown"), undefined);
  }
  assert.equal(inserted(hitFor("Transform.position", "get;"), "csharp", "door."), "position");
});

test("a Sobakasu receiver gets the `extern` that it lacks", () => {
  const hit = hitFor("Transform.position", "get;");
  assert.equal(replacedBy("sobakasu", "let p = state.扉[0]."), "state.扉[0].");
  assert.equal(inserted(hit, "sobakasu", "let p = state.扉[0]."), "extern state.扉[0].position");
  assert.equal(replacedBy("sobakasu", "let p = extern door."), "");
  assert.equal(inserted(hit, "sobakasu", "let p = extern door."), "position");
  assert.equal(inserted(hit, "sobakasu", "let p = find()."), undefined);
});

test("arrays have syntax of their own", () => {
  const create = hitFor("Int32Array new", "new i32[]");
  assert.equal(inserted(create, "csharp"), "new System.Int32[length]");
  assert.equal(inserted(create, "sobakasu"), "[item; length]");
  assert.equal(inserted(hitFor("Int32Array Set", ".Set("), "csharp"), "array[index] = value");
});

test("assembly gets what its line lacks", () => {
  const hit = hitFor("Time.deltaTime", "get;");
  for (const before of ["", "EXTERN", "EXTERN, ", 'EXTERN, "']) {
    const line = before + inserted(hit, "uasm", before) + (before.endsWith('"') ? '"' : "");
    assert.equal(line, `EXTERN, "${hit.signature}"`);
  }
  assert.equal(inserted(hitFor("Vector3", "struct"), "uasm", "v: "), "%UnityEngineVector3");
});

test("what Udon lacks is not inserted, and a name stays text", () => {
  const hit = hitFor("Time.deltaTime", "get;");
  assert.equal(inserted({ ...hit, exposed: false }, "csharp"), undefined);
  assert.equal(snippetFor({ ...hit, name: "$CLIPBOARD" }, "csharp", "."), "\\$CLIPBOARD");
});
