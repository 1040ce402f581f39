// What only a GPU has, as far as a proxy or a description of one can stand in for it.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { brotliDecompressSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import { SPIRV, SPIRV_RANGES } from '../../subgroup/dist/check/spirv.js';
import { backendOf } from '../dist/backend.js';
import { MODULES } from '../dist/generated/spirv.js';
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

test('timestamps keep rising when the counter wraps, within a submit and between two', async () => {
  // The counter has 36 bits, and the driver's tick is a nanosecond.
  const step = 3n * 2n ** 33n;
  vi.stubEnv('PROXY_TICKS', String(step));
  const device = await openDevice();
  const querySet = device.createQuerySet({ count: 8 });
  for (let index = 0; index < 8; index += 2) {
    const encoder = device.createCommandEncoder();
    const writes = { querySet, beginningOfPassWriteIndex: index, endOfPassWriteIndex: index + 1 };
    backendOf(device).record(encoder, [], writes);
    device.submit(encoder);
  }
  expect([...(await querySet.read())]).toEqual([1n, 2n, 3n, 4n, 5n, 6n, 7n, 8n].map((n) => n * step));
  device.destroy();
});

test('a device has no more features than the shaders declare', async () => {
  const OP_CAPABILITY = 0x0002_0011;
  // Shader, the eight of subgroups, and ShaderNonUniform. Each other capability needs one feature.
  const free = [1, 61, 62, 63, 64, 65, 66, 67, 68, 5301];
  const wordsOf = (bytes) => new Uint32Array(Uint8Array.from(bytes).buffer);
  const probes = wordsOf(brotliDecompressSync(Buffer.from(SPIRV, 'base64')));
  const modules = [
    ...Object.values(MODULES).flatMap(({ forms }) =>
      Object.values(forms).map((text) => wordsOf(Buffer.from(text, 'base64'))),
    ),
    ...Object.values(SPIRV_RANGES).map((range) => probes.subarray(...range)),
  ];
  const declared = new Set();
  for (const words of modules) for (let i = 5; words[i] === OP_CAPABILITY; i += 2) declared.add(words[i + 1]);
  const needingFeatures = [...declared].filter((id) => !free.includes(id));
  (await openDevice()).destroy();
  expect(driver.noted('vkCreateDevice')).toBe(needingFeatures.length);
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
