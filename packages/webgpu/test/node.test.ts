import { createSorter, deviceRequirements, maxSortCount, sort } from '@vrdx/webgpu';
import { listDevices, openDevice } from '@vrdx/webgpu/node';
import { expect, test } from 'vitest';
import { refusal, SMALL, testDevice } from './helpers.ts';
import { runScript } from './script.ts';

const SORT = `const keys = Uint32Array.of(3, 1, 2);
await sort(device, keys, { tuning: ${JSON.stringify(SMALL)} });
console.log(keys.join(''));`;
const REPORT = '(error) => console.log(error.name, error.code, error.message)';

test('a listed device opens by index and by name, and a software driver is not called hardware', async () => {
  const [{ identity, hardware }, ...others] = await listDevices();
  expect({ hardware, others }).toEqual({ hardware: false, others: [] });
  for (const device of [0, identity.device.slice(0, 6).toUpperCase()]) {
    expect((await testDevice({ device })).adapterInfo.device).toBe(identity.device);
  }
});

test('the device has the best limits and subgroups, unless the defaults are asked for', async () => {
  const [best, least] = [await testDevice(), await testDevice({ defaults: true })];
  expect(best.features.has('subgroups')).toBe(true);
  expect(best.limits.maxComputeWorkgroupStorageSize).toBeGreaterThan(16384);
  expect(least.features.has('subgroups')).toBe(false);
  expect(least.limits.maxComputeWorkgroupStorageSize).toBe(16384);
});

test('a wrong choice of device is refused with the choices', async () => {
  await expect(openDevice({ device: 'voodoo' })).rejects.toEqual(refusal('NO_DEVICE', /'voodoo'; use 0 \(/));
  await expect(openDevice({ device: 1 })).rejects.toEqual(refusal('NO_DEVICE', /1; use 0 \(/));
  await expect(openDevice({ device: {} })).rejects.toEqual(refusal('INVALID_OPTION', /device/));
  await expect(openDevice({ adapter: 0 })).rejects.toEqual(refusal('INVALID_OPTION', /'adapter'/));
});

test('a missing adapter, or a device that was not awaited, is named', async () => {
  const pending = testDevice();
  const wrong = refusal('INVALID_ARGUMENT', /Promise; pass a GPUDevice/);
  await expect(sort(pending, new Uint32Array(1))).rejects.toEqual(wrong);
  await expect(createSorter(pending, { keyType: 'u32', maxCount: 1 })).rejects.toEqual(wrong);
  expect(() => maxSortCount(pending, { keyType: 'u32' })).toThrow(wrong);
  expect(() => deviceRequirements(null)).toThrow(refusal('NO_DEVICE', /requestAdapter/));
  await pending;
});

test('a script that just ends exits, and vrdx prints nothing', async () => {
  const { stdout, stderr } = await runScript(`const device = await openDevice(); ${SORT}`, {
    env: { XDG_RUNTIME_DIR: undefined },
  });
  expect(stdout).toBe('123\n');
  expect(stderr.replace(/^Warning: maxDynamic.*\n/gm, '')).toBe('');
});

test('process.exit destroys the device first, so that no compilation is under way when the driver unloads', async () => {
  const { stdout } = await runScript(
    `const device = await openDevice();
    const { destroy } = device;
    device.destroy = () => console.log('destroyed', destroy.call(device));
    sort(device, new Uint32Array(9));
    setTimeout(process.exit, 5);`,
  );
  expect(stdout).toBe('destroyed undefined\n');
});

test('garbage collection between sorts and devices is survived', async () => {
  const { stdout } = await runScript(
    `for (let round = 0; round < 3; round++) {
      const device = await openDevice({ device: round % 2 ? 'llvmpipe' : undefined });
      for (let i = 0; i < 2; i++) { gc(); await new Promise(setImmediate); ${SORT} }
      if (round % 2) device.destroy();
    }
    gc();`,
    { flags: ['--expose-gc'] },
  );
  expect(stdout).toBe('123\n'.repeat(6));
});

test('with no driver, there are no devices, and openDevice says what to install', async () => {
  const { stdout } = await runScript(
    `console.log(await listDevices()); await openDevice().catch(${REPORT});`,
    {
      env: { VK_DRIVER_FILES: '/nonexistent.json' },
    },
  );
  expect(stdout).toMatch(/^\[\]\nVrdxError NO_DEVICE .*install/);
});

test('with no webgpu package, the imports work, and openDevice says what to install', async () => {
  const hook =
    "export const resolve = (name, context, next) => next(name === 'webgpu' ? 'absent' : name, context)";
  const { stdout } = await runScript(
    `(await import('node:module')).register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
    await openDevice().catch(${REPORT});`,
  );
  expect(stdout).toMatch(/^VrdxError NO_DEVICE .*npm install webgpu/);
});

test.each([
  [
    'ERR_DLOPEN_FAILED',
    "/lib/libc.so.6: version `GLIBC_2.34' not found (required by dawn.node)",
    /Debian 12/,
  ],
  ['ERR_DLOPEN_FAILED', "/lib/libstdc++.so.6: version `GLIBCXX_3.4.30' not found", /Debian 12/],
  ['ERR_DLOPEN_FAILED', 'dawn.node: file too short', /damaged/],
  [
    'MODULE_NOT_FOUND',
    "Cannot find module '/app/node_modules/webgpu/dist/aix-ppc64/dawn.node'",
    /no binary for/,
  ],
])("when Dawn's binary fails with %s, %s, the remedy fits", async (code, message, remedy) => {
  const { stdout } = await runScript(
    `process.dlopen = () => { throw Object.assign(new Error(${JSON.stringify(message)}), { code: '${code}' }); };
    await openDevice().catch(${REPORT});`,
  );
  expect(stdout).toMatch(remedy);
  expect(stdout).not.toContain('npm install');
});
