// What only a GPU has, as far as a proxy or a description of one can stand in for it.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { afterEach, expect, test, vi } from 'vitest';
import { maxSortCount, openDevice } from '../dist/index.js';
import { subgroupPolicy } from '../dist/subgroups.js';
import { buildProxyDriver } from './proxy-driver.js';

const driver = buildProxyDriver();
Object.assign(process.env, driver.env);
afterEach(() => void vi.unstubAllEnvs());

const GIB = 2 ** 30;

test('sizes and offsets past 32 bits reach the driver whole', async () => {
  vi.stubEnv('PROXY_HOLLOW', '1');
  const device = await openDevice();
  expect(maxSortCount(device, { keyType: 'u32', values: 'u32' })).toBeGreaterThan(2 ** 31);
  const buffer = device.createBuffer({ size: 20 * GIB });
  expect(driver.noted('vkCreateBuffer')).toBe(20 * GIB);

  await buffer.write(new Uint8Array(5), 9 * GIB + 1);
  expect(driver.noted('vkCmdCopyBuffer')).toBe(9 * GIB + 6);
  await buffer.read(new Uint8Array(7), 20 * GIB - 7);
  expect(driver.noted('vkCmdCopyBuffer')).toBe(20 * GIB);
  expect(driver.calls('vkCmdFillBuffer')).toBe(20);

  // It goes in pieces, of which the last is the 3 bytes after 8 GiB.
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(buffer, GIB, buffer, 10 * GIB, 8 * GIB + 3);
  await device.submit(encoder);
  expect(driver.noted('vkCmdCopyBuffer')).toBe(9 * GIB + 18 * GIB + 3);
  device.destroy();
});

test('--backend auto takes Vulkan where it has a hardware GPU', () => {
  vi.stubEnv('PROXY_HARDWARE', '1');
  const vrdx = fileURLToPath(new URL('../../../apps/cli/bin/vrdx.js', import.meta.url));
  const args = [vrdx, 'sort', '-', '-o', `${process.env.VRDX_HOME}/sorted.txt`, '--json'];
  const report = execFileSync(process.execPath, args, { input: '2\n1\n', encoding: 'utf8', stdio: 'pipe' });
  expect(JSON.parse(report)).toMatchObject({ backend: 'vulkan', hardware: true });
});

const [VARYING, FULL] = [1, 2];
const ABLE = { operations: 0xff, rangeKnown: true, canPin: true, canFill: true, maxPinnedPerWorkgroup: 64 };
const policy = (min, max, flags, pinned) => ({ widths: { min, max }, flags, pinned });

test.each([
  [{ min: 32, max: 64 }, policy(32, 32, FULL, 32)],
  [{ min: 64, max: 128 }, policy(64, 64, FULL, 64)],
  [{ min: 8, max: 16 }, policy(16, 16, FULL, 16)],
  [{ min: 8, max: 32, canPin: false }, policy(8, 32, FULL | VARYING, 0)],
  [{ min: 8, max: 32, maxPinnedPerWorkgroup: 16 }, policy(8, 32, FULL | VARYING, 0)],
  [{ min: 32, max: 32, rangeKnown: false, canPin: false, canFill: false }, policy(4, 32, 0, 0)],
  [{ min: 1, max: 1 }, undefined],
  [{ min: 32, max: 32, operations: 0xf }, undefined],
])('the subgroup size is pinned where it can be, and else a range: %j', (subgroups, expected) => {
  expect(subgroupPolicy({ workgroupSize: 1024, subgroups: { ...ABLE, ...subgroups } })).toEqual(expected);
});
