import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { profileName } from '@vrdx/profiles/store';
import { expect, test } from 'vitest';
import { exampleProfile } from '../../../packages/profiles/test/example.js';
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

test('writers that finish at once leave one whole profile', async () => {
  const { json, put, store } = user();
  const profiles = [1, 2, 3].map((partitionDivision) => exampleProfile({}, { partitionDivision }));
  await Promise.all(profiles.map((profile, i) => json('profile', 'import', put(`${i}.json`, profile))));
  expect(readdirSync(store).filter((name) => !name.endsWith('.bak'))).toEqual([`${NAME}.json`]);
  for (const name of readdirSync(store)) {
    expect(profiles).toContainEqual(JSON.parse(readFileSync(join(store, name), 'utf8')));
  }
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
