import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, inject, test, vi } from 'vitest';
import { openDevice, sort } from '../dist/index.js';
import { expectSame, inProcess, randomKeys } from './helpers.js';
import { buildProxyDriver, OUT_OF_HOST_MEMORY } from './proxy-driver.js';

const driver = buildProxyDriver();
Object.assign(process.env, driver.env);

const root = process.env.VRDX_HOME;
const newHome = () => mkdtempSync(join(root, 'home-'));
beforeEach(() => void vi.stubEnv('VRDX_HOME', newHome()));

function cacheFile(home = process.env.VRDX_HOME) {
  const names = readdirSync(join(home, 'pipelines'));
  expect(names).toHaveLength(1);
  return join(home, 'pipelines', names[0]);
}

/** Sorts on a new device. Resolves to the bytes of cache data that the driver was given. */
async function run() {
  const device = await openDevice();
  const keys = randomKeys(50);
  await sort(device, keys, { tuning: { finishWorkgroupSize: 64, finishDivision: 5 } });
  device.destroy();
  expectSame(keys, randomKeys(50).sort());
  return driver.noted('vkCreatePipelineCache');
}

/** Never destroys its device. */
async function sortAndEnd({ openDevice, sort }) {
  await sort(await openDevice(), Uint32Array.of(2, 1), {
    tuning: { finishWorkgroupSize: 64, finishDivision: 5 },
  });
}

const DIGEST_BYTES = 32;

test("a process that just ends leaves the driver's data for the next", async () => {
  expect(await inProcess(sortAndEnd)).toMatchObject({ status: 0 });
  expect(driver.noted('vkCreatePipelineCache')).toBe(0);
  const stored = statSync(cacheFile()).size - DIGEST_BYTES;
  expect(stored).toBeGreaterThan(0);
  expect(await run()).toBe(stored);
});

test.each([
  ['empty', () => ''],
  ['cut short', (bytes) => bytes.subarray(0, -1)],
  ['changed in one bit', (bytes) => bytes.with(-1, bytes.at(-1) ^ 1)],
  ['written twice', (bytes) => Buffer.concat([bytes, bytes])],
])('a cache that is %s never reaches the driver, and is replaced', async (_, spoil) => {
  await run();
  writeFileSync(cacheFile(), spoil(readFileSync(cacheFile())));
  expect(await run()).toBe(0);
  expect(await run()).toBeGreaterThan(0);
});

test("another driver's cache never reaches the driver", async () => {
  const other = newHome();
  const env = { ...inject('drivers').swiftshader, VRDX_HOME: other };
  expect(await inProcess(sortAndEnd, { env })).toMatchObject({ status: 0 });
  await run();
  writeFileSync(cacheFile(), readFileSync(cacheFile(other)));
  expect(await run()).toBe(0);
});

test('a cache that cannot be read or written costs no sort', async () => {
  await run();
  const path = cacheFile();
  rmSync(path);
  driver.fail('vkGetPipelineCacheData', OUT_OF_HOST_MEMORY);
  expect(await run()).toBe(0);
  mkdirSync(path);
  expect(await run()).toBe(0);
  writeFileSync(join(root, 'file'), '');
  vi.stubEnv('VRDX_HOME', join(root, 'file'));
  expect(await run()).toBe(0);
});
