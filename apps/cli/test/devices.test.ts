import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { driverEnv } from '../../../tools/setup/drivers.mjs';
import { scratch, vrdx } from './run.js';

const env = driverEnv('lavapipe-8');
const noDriver = () => ({ VK_DRIVER_FILES: join(scratch(), 'none.json') });

test('--help, --version and wrong usage', async () => {
  const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  expect(await vrdx(['--version'])).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
  expect(await vrdx(['--help'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/devices.*\n +sort/),
  });
  expect(await vrdx([])).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('Usage:') });
  expect(await vrdx(['sotr'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean sort?'),
  });
});

test('devices lists a software driver on both backends as such', async () => {
  const { devices, unavailable } = JSON.parse((await vrdx(['devices', '--json'], { env })).stdout);
  expect(unavailable).toEqual([]);
  expect(devices).toMatchObject(
    ['vulkan', 'webgpu'].map((backend) => ({
      index: 0,
      identity: { backend, device: expect.stringContaining('llvmpipe') },
      hardware: false,
      limits: { subgroups: { min: 8, max: 8 } },
      profile: { source: 'default' },
    })),
  );
  const { stdout } = await vrdx(['devices'], { env });
  expect(stdout).toMatch(/^vulkan 0: llvmpipe.*\n +kind +software driver/);
  expect(stdout).toMatch(/subgroup size +8\n/);
});

test('devices says why a backend has none', async () => {
  const { code, stdout } = await vrdx(['devices'], { env: noDriver() });
  expect(stdout).toMatch(/vulkan: unavailable\n.*install.*webgpu: unavailable\n.*install/is);
  expect(code).toBe(0);
});

async function sortOn(args, driver) {
  const cwd = scratch();
  writeFileSync(join(cwd, 'a.txt'), '2\nnan\n-1.5\n2\n');
  const output = args.includes('--argsort') ? 'b.txt' : 'a.txt';
  const result = await vrdx(['sort', 'a.txt', '-o', output, '--json', ...args], { cwd, env: driver });
  return { ...result, text: readFileSync(join(cwd, output), 'utf8') };
}

test('with no hardware GPU, sort uses the CPU and says so and nothing else', async () => {
  for (const driver of [env, noDriver()]) {
    const { stdout, stderr, text } = await sortOn([], driver);
    expect(stderr).toMatch(/^No hardware GPU was found, so the CPU sorts\..*\n$/);
    expect(JSON.parse(stdout)).toMatchObject({ backend: 'cpu', device: null, hardware: false });
    expect(text).toBe('-1.5\n2\n2\nnan\n');
  }
});

test.each(['vulkan', 'webgpu'])(
  'sort --backend %s runs the shaders, and never the CPU sort',
  async (backend) => {
    const { stdout, stderr, text } = await sortOn(['--backend', backend], env);
    expect(stderr).toContain(`(${backend}, software driver)`);
    expect(JSON.parse(stdout)).toMatchObject({ backend, hardware: false });
    expect(text).toBe('-1.5\n2\n2\nnan\n');
    const indices = await sortOn(
      ['--backend', backend, '--device', '0', '--argsort', '--order', 'descending'],
      env,
    );
    expect(indices.text).toBe('0\n3\n2\n1\n');
    expect(await sortOn(['--backend', backend], noDriver())).toMatchObject({
      code: 1,
      text: '2\nnan\n-1.5\n2\n',
    });
  },
);

test('--device takes part of a name, and an unknown one lists the devices', async () => {
  expect(JSON.parse((await sortOn(['--device', 'llvm'], env)).stdout).backend).toBe('vulkan');
  expect(await sortOn(['--device', 'nothing'], env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('llvmpipe'),
  });
});
