import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { exampleProfile } from '../../../packages/profiles/test/example.js';
import { start } from './run.js';
import { user } from './user.js';

/** The tuning that a program gets from the library, with no option given. */
async function tuningInLibrary(backend: string, env: Record<string, string>) {
  const script = `
    import { createSorter } from '@vrdx/${backend}';
    import { openDevice } from '@vrdx/${backend === 'webgpu' ? 'webgpu/node' : backend}';
    const device = await openDevice();
    const { tuning, tuningSource } = await createSorter(device, { keyType: 'u32', maxCount: 1000 });
    console.log(JSON.stringify({ tuning, tuningSource }));
    device.destroy();`;
  const options = { cwd: fileURLToPath(new URL('..', import.meta.url)), env: { ...process.env, ...env } };
  return JSON.parse(
    (await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], options)).stdout,
  );
}

test.each([
  ['webgpu', []],
  ['vulkan', ['--sizes', '2^12', '--key-bits', '32', '--only', 'keys', '--budget', '3s']],
])('after autotune --quick on %s, the next sort uses its profile', async (backend, choice) => {
  const { run, json, put, env, store } = user();
  const tuned = await run('autotune', '--quick', '--backend', backend, ...choice);
  expect(tuned.code, tuned.stderr).toBe(0);
  expect(tuned.stdout).toMatch(/default ms +tuned ms +gain.*\n2\^12 32-bit keys/);
  expect(tuned.stderr).not.toContain('Dropped');

  const profile = await json('profile', 'show', '--backend', backend);
  expect(await tuningInLibrary(backend, env)).toEqual({
    tuningSource: 'stored',
    tuning: profile.workloads[0].tuning,
  });
  const [name] = readdirSync(store);
  const searches = JSON.parse(readFileSync(join(env.VRDX_HOME, 'searches', name), 'utf8'));
  expect(searches).toHaveLength(profile.workloads.length);

  // Neither a bad file nor old kernels stop a sort.
  writeFileSync(join(store, 'bad.json'), '{');
  writeFileSync(join(store, name), JSON.stringify({ ...profile, kernels: 'old' }));
  const sorted = await run('sort', put('in.txt', '3\n1\n2\n'), '-o', '-', '--backend', backend);
  expect(sorted).toEqual({
    code: 0,
    stdout: '1\n2\n3\n',
    stderr: expect.stringMatching(/bad\.json.*other kernels/s),
  });
});

test('a plain autotune gives the other operations what the sort leaves of the budget', async () => {
  const { profile, warnings } = await user().json('autotune', '--backend', 'vulkan', '--budget', '0.01');
  expect([profile.workloads.length, profile.operations]).toEqual([1, undefined]);
  expect(warnings.at(-1)).toMatch(/before rows, segments, top-k, narrow; tune each with --operation/);
});

test('Ctrl-C leaves the stored profile as it was', async () => {
  const { json, put, env, store } = user();
  const { identity } = (await json('devices')).devices.find((device) => device.identity.backend === 'webgpu');
  const { path } = await json('profile', 'import', put('p.json', exampleProfile(identity)));
  const before = readFileSync(path, 'utf8');
  const child = start(['autotune', '--backend', 'webgpu'], { env });
  child.stderr.on('data', (text) => String(text).includes('Tuning') && child.kill('SIGINT'));
  expect(await once(child, 'close')).toEqual([null, 'SIGINT']);
  expect([readdirSync(store).length, readFileSync(path, 'utf8')]).toEqual([1, before]);
});

test.each([
  [['--budget', 'soon'], /such as 90/],
  [['--sizes', '1,000,000'], /no separators/],
  [['--sizes', '2^20,1e6', '--backend', 'webgpu'], /share a bucket/],
  [['--backend', 'cpu'], /runs shaders/],
])('autotune %j is wrong usage', async (args, message) => {
  expect(await user().run('autotune', ...args)).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
