// Arrays large enough to travel in chunks, and failures on the way.
import { argsort, createSorter, sort } from '@vrdx/webgpu';
import { backendOf } from '@vrdx/webgpu/backend';
import { expect, onTestFinished, test, vi } from 'vitest';
import { altered, randomKeys, refusal, SMALL, testDevice, upload } from './helpers.ts';

const tuning = SMALL;
const MIB_WORDS = 2 ** 18;
const same = (a: Uint32Array, b: Uint32Array) =>
  Buffer.from(a.buffer, a.byteOffset, a.byteLength).equals(Buffer.from(b.buffer, b.byteOffset, b.byteLength));

test.for([ArrayBuffer, SharedArrayBuffer].map((Memory) => [Memory.name, Memory]))(
  'views of a %s of any size arrive whole, in the order of the calls',
  async ([, Memory]) => {
    const backend = backendOf(await testDevice());
    const buffer = await backend.createBuffer(4 * 258 * MIB_WORDS);
    for (const length of [1, MIB_WORDS, MIB_WORDS + 1, 8 * MIB_WORDS, 257 * MIB_WORDS - 3, 5]) {
      const [sent, received] = [0, 1].map(() => new Uint32Array(new Memory(4 * length + 16), 12, length));
      sent.set(randomKeys(length, length));
      await Promise.all([
        backend.write(buffer, sent, 20),
        backend.write(buffer, Uint32Array.of(7), 16 + 4 * length),
        backend.read(buffer, received, 20),
      ]);
      sent[length - 1] = 7;
      expect(same(sent, received), `${length} words`).toBe(true);
    }
  },
);

test('repeated sorts allocate only their parameters, and idle memory is freed', async () => {
  const real = await testDevice();
  const live = new Set<GPUBuffer>();
  const createBuffer = (descriptor) => {
    const buffer = real.createBuffer(descriptor);
    if (descriptor.label !== 'vrdx parameters') live.add(buffer);
    const destroy = buffer.destroy.bind(buffer);
    return Object.assign(buffer, { destroy: () => live.delete(buffer) && destroy() });
  };
  const device = altered(real, { createBuffer });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const expectSorts = async (count: number) => {
    const keys = randomKeys(count);
    const expected = keys.toSorted();
    await sort(device, keys, { tuning });
    expect(same(keys, expected)).toBe(true);
  };

  await expectSorts(MIB_WORDS + 2000);
  const held = [...live];
  await expectSorts(MIB_WORDS + 3000);
  expect([...live].filter((buffer) => !held.includes(buffer))).toEqual([]);
  await vi.advanceTimersByTimeAsync(20_000);
  expect(live.size).toBe(0);
  await expectSorts(1000);
});

test('a device lost at any step of a sort rejects it, and leaves the arrays unchanged', async () => {
  const input = randomKeys(300);
  for (let step = 0; ; step++) {
    const real = await testDevice();
    let left = Number.POSITIVE_INFINITY;
    const createCommandEncoder = () => {
      if (left-- === 0) real.destroy();
      return real.createCommandEncoder();
    };
    const device = altered(real, { createCommandEncoder });
    await sort(device, new Uint32Array());
    left = step;
    const [keys, values] = [input.slice(), input.slice()];
    const error = await sort(device, keys, { values, tuning }).catch((error) => error);
    if (left >= 0) {
      expect(step).toBeGreaterThan(1);
      expect([error, keys, values]).toEqual([undefined, input.toSorted(), input.toSorted()]);
      return;
    }
    expect([error, keys, values]).toEqual([refusal('DEVICE_LOST'), input, input]);
  }
});

test('after the loss, every call says so', async () => {
  const device = await testDevice();
  const options = { keyType: 'u32', maxCount: 3, tuning };
  const sorter = await createSorter(device, options);
  const keys = upload(device, randomKeys(3));
  device.destroy();
  await expect(createSorter(device, options)).rejects.toEqual(refusal('DEVICE_LOST'));
  await expect(argsort(device, randomKeys(3), { tuning })).rejects.toEqual(refusal('DEVICE_LOST'));
  expect(() => sorter.encode(device.createCommandEncoder(), { keys, count: 3 })).toThrow(
    refusal('DEVICE_LOST'),
  );
  sorter.destroy();
});

test('any allocation that runs out of memory rejects the sort, and the next one works', async () => {
  const real = await testDevice();
  const input = randomKeys(300);
  const scopes: { filter: string; error?: object }[] = [];
  let left = 0;
  // No driver runs out on request, so this one reports it to the innermost scope as the specification says.
  const members = {
    pushErrorScope(filter) {
      scopes.push({ filter });
      real.pushErrorScope(filter);
    },
    popErrorScope() {
      const { error } = scopes.pop();
      return real.popErrorScope().then((found) => error ?? found);
    },
    createBuffer(descriptor) {
      const buffer = real.createBuffer(descriptor);
      if (descriptor.label !== 'vrdx parameters' && left-- === 0) {
        scopes.findLast(({ filter }) => filter === 'out-of-memory').error = { message: 'no room' };
        buffer.destroy();
      }
      return buffer;
    },
  };

  for (let allowed = 0; ; allowed++) {
    const device = altered(real, members);
    left = allowed;
    const [keys, values] = [input.slice(), input.slice()];
    const error = await sort(device, keys, { values, tuning }).catch((error) => error);
    if (left >= 0) return expect(allowed).toBeGreaterThan(4);
    expect([error, keys, values]).toEqual([refusal('OUT_OF_MEMORY'), input, input]);

    // The first allocations are the self-check's, and must not be held against the driver.
    await sort(device, keys, { values, tuning: { ...tuning, ranking: 'subgroup' } });
    expect([keys, values]).toEqual([input.toSorted(), input.toSorted()]);
    left = 0;
    await expect(createSorter(device, { keyType: 'u32', maxCount: 3, tuning })).rejects.toEqual(
      refusal('OUT_OF_MEMORY'),
    );
  }
});

test('an array that is transferred during its sort is reported', async () => {
  const real = await testDevice();
  await sort(real, new Uint32Array());
  for (const moment of ['createBuffer', 'createCommandEncoder']) {
    let keys = new Uint32Array();
    const device = altered(real, {
      [moment](descriptor) {
        if (keys.length) structuredClone(keys, { transfer: [keys.buffer] });
        return real[moment](descriptor);
      },
    });
    await sort(device, keys);
    keys = randomKeys(300);
    await expect(sort(device, keys, { tuning })).rejects.toEqual(refusal('INVALID_ARGUMENT', /transferred/));
  }
});
