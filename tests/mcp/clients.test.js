// Drives `tsuyu mcp` with the protocol's two reference clients. tests/csharp/with-daemon puts tsuyu
// on PATH, and TSUYU_TEST_CATALOG names a full-size catalog.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';

import { Client as StatelessClient } from '@modelcontextprotocol/client';
import { StdioClientTransport as StatelessTransport } from '@modelcontextprotocol/client/stdio';
import { Client as HandshakeClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as HandshakeTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const RESULT_BYTES = 2048;
const scratch = process.env.TSUYU_TEST_SCRATCH;
const project = path.join(scratch, 'わたしの World');

const behaviour = (name, body) =>
  `using UdonSharp;\nusing UnityEngine;\npublic class ${name} : UdonSharpBehaviour\n{\n${body}\n}\n`;
const withCamera = (name) => behaviour(name, 'void Start() { Debug.Log(Camera.main); }');

fs.mkdirSync(path.join(project, 'Assets'), { recursive: true });
fs.copyFileSync(process.env.TSUYU_TEST_CATALOG, path.join(project, 'catalog.json'));
fs.writeFileSync(path.join(project, 'tsuyu.json'), '{"catalog": "catalog.json"}');
fs.writeFileSync(path.join(project, 'Assets/Door.cs'), behaviour('Door', 'void Start() { }'));
fs.writeFileSync(path.join(scratch, 'Outside.cs'), withCamera('Outside'));

const identity = { name: 'test', version: '1' };
const eras = [
  {
    name: 'revision 2026-07-28',
    newClient: () => new StatelessClient(identity, { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    Transport: StatelessTransport,
    start: { args: ['mcp'], cwd: project },
  },
  {
    name: 'the handshake',
    newClient: () => new HandshakeClient(identity),
    Transport: HandshakeTransport,
    start: { args: ['mcp', '--project', path.basename(project)], cwd: scratch },
  },
];

for (const era of eras) {
  describe(era.name, () => {
    const client = era.newClient();
    // Wine would pass the runner's own stderr on to the daemon, and the runner would wait for it.
    const server = { command: 'tsuyu', env: process.env, stderr: 'ignore', ...era.start };
    before(() => client.connect(new era.Transport(server)));
    after(() => client.close());

    async function call(name, args, isError = false) {
      const result = await client.callTool({ name, arguments: args });
      const { text } = result.content[0];
      assert.equal(result.isError, isError, text);
      assert.ok(Buffer.byteLength(text) < RESULT_BYTES, text);
      return text;
    }

    test('lists four tools that only read', async () => {
      const { tools } = await client.listTools();
      assert.deepEqual(tools.map((tool) => tool.name), ['search', 'show', 'resolve', 'check']);
      assert.ok(tools.every((tool) => tool.annotations.readOnlyHint));
      assert.equal(client.getServerVersion().name, 'tsuyu');
    });

    test('searches, shows and resolves', async () => {
      assert.match(await call('search', { query: 'play a sound' }), /^void AudioSource\.Play/);
      assert.match(await call('show', { name: 'OnPlayerJoined' }), /override void OnPlayerJoined\(VRCPlayerApi/);
      assert.match(await call('show', { name: 'VRCPlayerApi' }), /GetPlayerCount/);
      assert.match(await call('resolve', { query: 'gameObject.SetActive(true);' }), /^It compiles/);
      assert.match(await call('resolve', { query: 'Camera.main' }), /^error: .*VRCCameraSettings/);
    });

    test('gives a long answer in pages that lose no line', async () => {
      const pages = [await call('show', { name: 'Light', all: true })];
      const count = Number(pages[0].match(/\[Page 1 of (\d+)\./)[1]);
      for (let page = 2; page <= count; page++) pages.push(await call('show', { name: 'Light', all: true, page }));
      for (const member of ['intensity', 'range', 'type', 'enabled'])
        assert.equal(pages.join('\n').split(`UnityEngineLight.__get_${member}__`).length, 2, member);
      assert.doesNotMatch(pages.at(-1), /\[Page/);
      assert.match(await call('show', { name: 'Light', all: true, page: count + 1 }, true), /only \d+ pages/);
    });

    test('checks saved files and unsaved text', async () => {
      assert.match(await call('check', {}), /^0 errors and 0 warnings in 1 file$/);
      const text = await call('check', { path: 'Assets/New/Lamp.cs', text: withCamera('Lamp') });
      assert.match(text, /^Assets\/New\/Lamp\.cs:5:\d+: error: .*Camera\.main/m);
      assert.ok(!fs.existsSync(path.join(project, 'Assets/New')));
    });

    test('refuses a path outside the project', async () => {
      for (const outside of ['../Outside.cs', 'Assets/../../Outside.cs', path.join(scratch, 'Outside.cs'), '..'])
        assert.match(await call('check', { paths: [outside] }, true), /is outside the project/);
      assert.match(await call('check', { path: '../New.cs', text: '' }, true), /is outside the project/);
    });

    test('says what is wrong with a call', async () => {
      assert.match(await call('search', {}, true), /'query' is required/);
      assert.match(await call('show', { name: 'Light', page: 0 }, true), /'page' must be/);
      await assert.rejects(client.callTool({ name: 'write', arguments: {} }), { code: -32602 });
    });
  });
}
