// The synchronisation contract of docs/vulkan.md.
import { expect, inject, test } from 'vitest';
import { inProcess } from './helpers.js';
import { buildProxyDriver } from './proxy-driver.js';

/** Awaits nothing until the end. Each step reads what the one before wrote, or overwrites what it read. */
async function chain({ openDevice, createSorter }) {
  const assert = require('node:assert');
  const device = await openDevice();
  const count = 3000;
  const size = 4 * count;
  // With so many tiles, a count on the GPU makes dispatches indirect.
  const tuning = {
    algorithm: 'plain',
    workgroupSize: 32,
    partitionDivision: 1,
    singleUpTo: 0,
    spinelessUpTo: 0,
  };
  const options = { keyType: 'u32', maxCount: 40_000, values: 'u32', scratch: 'caller', tuning };
  const sorter = await createSorter(device, options);
  const [a, b, counts] = [0, 1, 2].map(() => device.createBuffer({ size: 4 * options.maxCount }));
  const scratch = device.createBuffer({ size: sorter.storageRequirements.size });
  const querySet = device.createQuerySet({ count: 2 * sorter.stages.length });
  const positions = Uint32Array.from({ length: count }, (_, i) => i);
  const keys = positions.map((i) => Math.imul(i, 0x9e3779b1));
  const read = (buffer) => {
    const words = new Uint32Array(count);
    return buffer.read(words).then(() => words);
  };
  const submit = (record) => {
    const encoder = device.createCommandEncoder();
    record(encoder);
    device.submit(encoder);
  };

  const fresh = read(a);
  a.write(keys);
  b.write(positions);
  counts.write(Uint32Array.of(count), 8);
  submit((encoder) => {
    encoder.copyBufferToBuffer(counts, 8, counts, 4, 4);
    sorter.encode(encoder, { keys: a, values: b, scratch, count: { buffer: counts, offset: 4 } });
    encoder.clearBuffer(counts);
    encoder.copyBufferToBuffer(a, 0, counts, 0, size);
    // Sorting by the positions undoes the first sort.
    sorter.encode(encoder, { keys: b, values: a, scratch, count, stageTimestamps: { querySet } });
  });
  const [sorted, undone, times] = [read(counts), read(a), querySet.read()];
  submit((encoder) => sorter.encode(encoder, { keys: a, values: b, scratch, count }));
  submit((encoder) => encoder.clearBuffer(a, size - 4, 4));
  a.write(Uint32Array.of(7));
  const last = read(a);
  for (const object of [a, b, counts, scratch, querySet, sorter, device]) object.destroy();

  assert.deepEqual(await fresh, new Uint32Array(count));
  assert.deepEqual(await sorted, keys.toSorted());
  assert.deepEqual(await undone, keys);
  assert.deepEqual(await last, keys.toSorted().with(0, 7).with(-1, 0));
  const stamps = await times;
  assert.deepEqual(stamps, stamps.toSorted());
  assert(stamps[0] > 0 && stamps.at(-1) > stamps[0]);
  const validated = require('node:fs').readFileSync('/proc/self/maps', 'utf8').includes('khronos_validation');
  console.log(validated ? 'validated' : 'done');
}

/** Several times the staging memory, from and to odd places. */
async function transfers({ openDevice }) {
  const assert = require('node:assert');
  const device = await openDevice();
  const bytes = require('node:crypto').randomFillSync(new Uint8Array(new SharedArrayBuffer(2 ** 26 + 11)));
  const buffer = device.createBuffer({ size: bytes.length + 3 });
  const into = new Uint8Array(buffer.size + 1).fill(9);
  buffer.write(bytes.subarray(1), 3);
  buffer.write(new DataView(bytes.buffer, 0, 1), 2);
  await buffer.read(into.subarray(1));
  assert(Buffer.concat([Buffer.of(9, 0, 0), bytes, Buffer.of(0)]).equals(into));
  device.destroy();
  console.log('done');
}

test.each(['lavapipe-8', 'swiftshader'])(
  'calls take effect in order on %s, and validation is silent',
  async (name) => {
    const env = { ...inject('drivers')[name], ...inject('validation') };
    expect(await inProcess(chain, { env })).toEqual({ status: 0, stdout: 'validated\n', stderr: '' });
  },
);

test('a transfer larger than the staging memory arrives whole, and validation is silent', async () => {
  expect(await inProcess(transfers, { env: inject('validation') })).toEqual({
    status: 0,
    stdout: 'done\n',
    stderr: '',
  });
});

const driver = buildProxyDriver();

// Validation cannot see what a kernel reaches by address, and software drivers run one command at a time.
test('a barrier lies between any two commands', async () => {
  expect(await inProcess(chain, { env: driver.env })).toMatchObject({ status: 0, stderr: '' });
  for (const command of ['vkCmdDispatch', 'vkCmdDispatchIndirect', 'vkCmdCopyBuffer', 'vkCmdFillBuffer']) {
    expect(driver.calls(command), command).toBeGreaterThan(2);
  }
  expect(driver.unordered()).toBe(0);
});
