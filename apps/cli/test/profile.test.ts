import { existsSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { profileName } from '@vrdx/profiles/store';
import { expect, test } from 'vitest';
import { exampleProfile } from '../../../packages/profiles/test/example.js';
import { scratch } from './run.js';
import { user } from './user.js';

const PROFILE = exampleProfile();
const NAME = profileName(PROFILE.device);

test('a profile is imported, listed, shown, exported and removed', async () => {
  const { run, json, put, cwd } = user();
  const { path } = await json('profile', 'import', put('in.json', PROFILE));
  const { profiles } = await json('profile', 'list');
  expect(profiles[0]).toMatchObject({ name: NAME, source: 'stored', path, stale: false });
  expect((await run('profile', 'show', 'acme')).stdout).toMatch(
    /2\^16 32-bit keys +1\.250 +1\.000 +25\.0%.*partitionDivision=3/s,
  );
  await json('profile', 'export', 'out.json', NAME);
  expect(JSON.parse(readFileSync(join(cwd, 'out.json'), 'utf8'))).toEqual(PROFILE);
  await json('profile', 'remove', NAME);
  expect(existsSync(path)).toBe(false);
  expect(await run('profile', 'show', NAME)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No profile'),
  });
});

test('a published profile cannot be removed', async () => {
  const { run, json } = user();
  const [{ name, source, path }] = (await json('profile', 'list')).profiles;
  const { code, stderr } = await run('profile', 'remove', name);
  expect([source, code, existsSync(path)]).toEqual(['published', 1, true]);
  expect(stderr).toContain('ships with vrdx');
});

test('an import keeps a copy of the profile that it replaces, and says when kernels differ', async () => {
  const { run, json, put } = user();
  const { path } = await json('profile', 'import', put('a.json', PROFILE));
  const { stdout, stderr } = await run('profile', 'import', put('b.json', { ...PROFILE, kernels: 'old' }));
  expect(stdout).toContain(`${path}.bak`);
  expect(stderr).toMatch(/other kernels.*vrdx autotune/);
  expect(JSON.parse(readFileSync(`${path}.bak`, 'utf8'))).toEqual(PROFILE);
});

test.each([
  ['is truncated', JSON.stringify(PROFILE).slice(0, 99)],
  ['is too large', JSON.stringify(PROFILE).padEnd(2e6)],
  ['has the newer profile format 7', { ...PROFILE, version: 7 }],
  ['has a tuning that no device runs', exampleProfile({}, { workgroupSize: 7 })],
  ['cannot be read', undefined],
])('a file that %s is refused, and nothing is stored', async (cause, content) => {
  const { run, put, store } = user();
  if (content) put('bad.json', content);
  expect(await run('profile', 'import', 'bad.json')).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(`bad.json ${cause}`),
  });
  expect(existsSync(store)).toBe(false);
});

test('a bad file in the store is named, never overwritten, and removed on request', async () => {
  const { run, json, put, store } = user();
  mkdirSync(store);
  const bad = join(store, `${NAME}.json`);
  writeFileSync(bad, '{ "version": 9 }');
  const { code, stderr } = await run('profile', 'import', put('in.json', PROFILE));
  expect([code, stderr]).toEqual([0, expect.stringContaining(`${bad} has the newer profile format`)]);
  expect(readFileSync(bad, 'utf8')).toBe('{ "version": 9 }');
  await json('profile', 'remove', NAME);
  expect(readdirSync(store)).toEqual([`${NAME}-2.json`]);
});

/** The environment of a command that first runs `code`, which can replace the functions of `fs`. */
function withFiles(code: string) {
  const script = `import fs from 'node:fs/promises'; import { syncBuiltinESMExports } from 'node:module';
    ${code}; syncBuiltinESMExports();`;
  const file = join(scratch(), 'files.mjs');
  writeFileSync(file, script);
  return { NODE_OPTIONS: `--import=${pathToFileURL(file)}` };
}

test('of two imports at once, one is stored and the other is its backup', async () => {
  // On a slow disk, each would look at the store before the other's file is there.
  const { json, put, store } = user(
    withFiles(`const { rename } = fs;
      fs.rename = (...paths) => new Promise((go) => setTimeout(go, 1000)).then(() => rename(...paths))`),
  );
  const profiles = [1, 2].map((partitionDivision) => exampleProfile({}, { partitionDivision }));
  await Promise.all(profiles.map((profile, i) => json('profile', 'import', put(`${i}.json`, profile))));
  expect(readdirSync(store)).toEqual([`${NAME}.json`, `${NAME}.json.bak`]);
  const stored = readdirSync(store).map((name) => JSON.parse(readFileSync(join(store, name), 'utf8')));
  expect(stored).toEqual(expect.arrayContaining(profiles));
});

test('the lock of a process that was killed is taken over', async () => {
  const { json, put, store } = user();
  mkdirSync(join(store, '.lock'), { recursive: true });
  utimesSync(join(store, '.lock'), 0, 0);
  await json('profile', 'import', put('in.json', PROFILE));
  expect(readdirSync(store)).toEqual([`${NAME}.json`]);
});

test('a read-only config folder is called that', async () => {
  // What Node's mkdir does on a read-only file system.
  const { run, put, store } = user(
    withFiles(`import { existsSync } from 'node:fs'; import { constants } from 'node:os';
      fs.mkdir = async (path, options) => {
        if (options?.recursive && existsSync(path)) return;
        const code = options?.recursive ? 'ENOENT' : 'EROFS';
        throw Object.assign(new Error(code), { code, errno: -constants.errno[code], syscall: 'mkdir' });
      }`),
  );
  const { code, stderr } = await run('profile', 'import', put('in.json', PROFILE));
  expect([code, stderr]).toEqual([1, expect.stringMatching(/VRDX_HOME.*: read-only file system\.\n$/)]);
  expect(stderr).toContain(store);
});

test("a device's name stays text, and an ambiguous name removes nothing", async () => {
  const { run, json, put, store } = user();
  await json('profile', 'import', put('a.json', exampleProfile({ device: '../../x\u001b[2J\n<b>' })));
  await json('profile', 'import', put('b.json', PROFILE));
  expect((await run('profile', 'list')).stdout).toContain('../../x\ufffd[2J\ufffd<b>');
  expect((await run('profile', 'remove', 'acme')).stderr).toContain('Several profiles match');
  expect(readdirSync(store)).toEqual([
    `${NAME}.json`,
    expect.stringMatching(/^webgpu-acme-x-2j-b-\w+\.json$/),
  ]);
});
