import { KEY_TYPES } from '@vrdx/core/internal';
import {
  DISTRIBUTIONS,
  generateData,
  generateKeys,
  measureOnHost,
  ownData,
  suits,
  summarize,
} from '@vrdx/tuner/measure';
import { describe, expect, test } from 'vitest';

const count = 2 ** 15;
const keysOf = (distribution, keyType = 'u32', more = {}) => [
  ...generateKeys({ keyType, count, distribution, ...more }),
];
const ascending = (a, b) => (a < b ? -1 : a > b ? 1 : 0);
const mean = (numbers) => numbers.reduce((sum, x) => sum + x, 0) / numbers.length;
const shareOf = (keys, holds) => keys.filter(holds).length / keys.length;
/** The share of each distinct key, highest first. */
function frequencies(keys) {
  const counts = new Map();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return [...counts.values()].map((times) => times / keys.length).sort((a, b) => b - a);
}
const words = (array) => new Int32Array(array.buffer);

describe('distributions', () => {
  test('a part of a workload equals that part of the whole', () => {
    for (const keyType of KEY_TYPES) {
      for (const distribution of DISTRIBUTIONS.filter((name) => suits(name, keyType))) {
        const spec = { keyType, count: 500, distribution };
        expect(generateKeys(spec, 123, 77)).toEqual(generateKeys(spec).slice(123, 200));
      }
    }
  });

  test('each bit of a uniform key is set half the time, and the seed changes the keys', () => {
    const keys = keysOf('uniform', 'u64');
    for (let bit = 0n; bit < 64n; bit++) {
      expect(mean(keys.map((key) => Number((key >> bit) & 1n)))).toBeCloseTo(0.5, 1.5);
    }
    expect(keysOf('uniform', 'u64', { seed: 2 })[0]).not.toBe(keys[0]);
  });

  test.each(['f32', 'f64'])('normal and log-normal %s keys have the right moments', (keyType) => {
    for (const numbers of [keysOf('normal', keyType), keysOf('log-normal', keyType).map(Math.log)]) {
      expect(mean(numbers)).toBeCloseTo(0, 1);
      expect(mean(numbers.map((x) => x ** 2))).toBeCloseTo(1, 1);
      expect(mean(numbers.map((x) => x ** 4))).toBeCloseTo(3, 0);
    }
  });

  test.each(KEY_TYPES)('%s keys are as their distributions are named', (keyType) => {
    const keys = (distribution) => keysOf(distribution, keyType);
    expect(keys('sorted').every((key, i, all) => !i || all[i - 1] <= key)).toBe(true);
    expect(keys('reversed').every((key, i, all) => !i || all[i - 1] >= key)).toBe(true);
    expect(new Set(keys('sorted')).size).toBeGreaterThan(0.99 * count);
    expect(new Set(keys('few-distinct')).size).toBe(1000);
    expect(new Set(keys('all-equal')).size).toBe(1);
    if (keyType[0] !== 'f') expect(keys('small-integers').every((key) => key >= 0 && key < 65536)).toBe(true);
  });

  test('low entropy sets one bit in eight, and timestamps span one day', () => {
    const setBits = keysOf('low-entropy').map((key) => key.toString(2).replaceAll('0', '').length);
    expect(mean(setBits)).toBeCloseTo(4, 1);
    const times = keysOf('timestamps', 'u64').map(Number).sort(ascending);
    expect(new Date(times[0]).toISOString()).toMatch(/^2026-01-01T00:00/);
    expect(new Date(times[count - 1]).toISOString()).toMatch(/^2026-01-01T23:59/);
  });

  test.each([
    ['fool-sampling', 127 / 128],
    ['overflow', 1 / 256],
  ])('%s has a crowd that a regular sample misses', (distribution, share) => {
    const prefixes = keysOf(distribution).map((key) => key >>> 12);
    expect(frequencies(prefixes)[0]).toBeCloseTo(share, 3);
    expect(frequencies(prefixes.filter((_, i) => i % 128 === 0))[0]).toBeLessThan(0.01);
  });

  test.each(['u32', 'i64'])('%s keys repeat as their distributions are named', (keyType) => {
    const [half, two, ids] = ['half-equal', 'two-values', 'zipf'].map((name) =>
      frequencies(keysOf(name, keyType)),
    );
    expect(half[0]).toBeCloseTo(0.5, 1);
    expect(half[1]).toBeLessThan(0.001);
    expect(two).toEqual([expect.closeTo(0.5, 1), expect.closeTo(0.5, 1)]);
    for (const rank of [1, 3, 10]) expect(ids[rank - 1] / (Math.log2(1 + 1 / rank) / 20)).toBeCloseTo(1, 0.5);
    const close = keysOf('low-bits', keyType).map(BigInt);
    expect([new Set(close).size, new Set(close.map((key) => key >> 10n)).size]).toEqual([1024, 1]);
  });

  test('depths are culled, crowded or coherent', () => {
    expect(shareOf(keysOf('culled', 'f32'), (key) => key === Infinity)).toBeCloseTo(0.4, 1.5);
    const outliers = keysOf('outliers', 'f32');
    expect(shareOf(outliers, (key) => Math.abs(key - 4) < 0.5)).toBeCloseTo(0.9, 1.5);
    expect(shareOf(outliers, (key) => key >= 1000)).toBeCloseTo(0.001, 3);

    const scene = keysOf('scene', 'f32');
    const change = (gap) => mean(scene.slice(gap).map((key, i) => Math.abs(Math.log(key / scene[i]))));
    expect(scene.every((key) => key >= 1 && key <= 120)).toBe(true);
    expect(change(1)).toBeLessThan(change(5000) / 10);
    expect(new Set(scene).size).toBeGreaterThan(0.8 * count);
  });

  test('Morton codes decode to points near a sphere, and the wide ones refine the narrow', () => {
    const codes = keysOf('morton');
    const coordinate = (code, axis) =>
      Number.parseInt([...code.toString(2).padStart(30, '0')].filter((_, i) => i % 3 === axis).join(''), 2);
    const radii = codes
      .slice(0, 2000)
      .map((code) => Math.hypot(...[0, 1, 2].map((axis) => coordinate(code, axis) - 512)));
    expect(radii.every((radius) => radius > 375 && radius < 545)).toBe(true);
    expect(new Set(codes.map((code) => code >>> 27)).size).toBe(8);
    expect(keysOf('morton', 'u64').map((code) => Number(code >> 30n))).toEqual(codes);
  });

  test("a tile of the screen lies above the bits of a scene's depth", () => {
    const keys = keysOf('tile-depth', 'u64');
    const tiles = new Set(keys.map((key) => Number(key >> 32n)));
    expect(Math.max(...tiles)).toBeLessThan(8160);
    expect(tiles.size).toBeGreaterThan(2000);
    const depths = new Float32Array(BigUint64Array.from(keys).buffer).filter((_, i) => i % 8 === 0);
    expect(depths).toEqual(generateKeys({ keyType: 'f32', count: count / 4, distribution: 'scene' }));
  });

  test('a distribution that the type cannot have is refused', () => {
    expect(() => keysOf('normal')).toThrow(/u32 keys have no distribution 'normal'; use uniform, morton/);
  });
});

describe.each(KEY_TYPES)('the check of %s pairs', (keyType) => {
  const spec = { keyType, count: 3001, distribution: 'few-distinct', values: 'u32' };
  const input = generateKeys(spec);
  const order = Array.from(input, (_, i) => i).sort((a, b) => ascending(input[a], input[b]));
  const tie = order.findIndex((index, i) => input[index] === input[order[i + 1]]);
  const outputOf = (indices) => (into) => {
    into.keys.set(words(input.map((_, i) => input[indices[i]])));
    into.values.set(indices);
  };

  test('passes the stable order alone, before and after it has seen that', async () => {
    const data = generateData(spec);
    const last = order.length - 1;
    const wrongValue = (into) => {
      outputOf(order)(into);
      into.values[last] = spec.count;
    };
    for (let round = 0; round < 2; round++) {
      expect(await data.check(outputOf(order.with(last, order[0])))).toMatch(
        /2999 and 3000 are out of order/,
      );
      const swapped = order.with(tie, order[tie + 1]).with(tie + 1, order[tie]);
      expect(await data.check(outputOf(swapped))).toMatch(/not in their input order/);
      expect(await data.check(wrongValue)).toMatch(/lost, doubled or changed/);
      expect(await data.check(outputOf(order))).toBeUndefined();
    }
  });
});

test.each(['f32', 'f64'])('negative %s keys are checked in numeric order', async (keyType) => {
  const data = generateData({ keyType, count: 999, distribution: 'normal', values: 'none' });
  const sorted = generateKeys(data.spec).sort();
  const swapped = sorted.with(0, sorted[1]).with(1, sorted[0]);
  expect(await data.check(({ keys }) => keys.set(words(swapped)))).toMatch(/0 and 1 are out of order/);
  expect(await data.check(({ keys }) => keys.set(words(sorted.with(0, sorted[1]))))).toMatch(/doubled/);
  expect(await data.check(({ keys }) => keys.set(words(sorted)))).toBeUndefined();
});

test.each([
  ['f32', Float32Array],
  ['f64', Float64Array],
])('NaNs of either sign in own %s keys must come last, in their input order', async (keyType, Keys) => {
  const keys = Keys.of(Number.NaN, Infinity, Number.NaN, -1);
  words(keys)[(3 * keys.BYTES_PER_ELEMENT) / 4 - 1] |= 1 << 31;
  const width = keys.BYTES_PER_ELEMENT / 4;
  const check = (order) =>
    ownData(keys, keyType, 'u32').check((into) => {
      into.keys.set(order.flatMap((i) => [...words(keys).subarray(i * width, (i + 1) * width)]));
      into.values.set(order);
    });
  expect(await check([3, 1, 0, 2])).toBeUndefined();
  expect(await check([3, 1, 2, 0])).toMatch(/not in their input order/);
  expect(await check([2, 3, 1, 0])).toMatch(/0 and 1 are out of order/);
  expect(await check([3, 0, 1, 2])).toMatch(/1 and 2 are out of order/);
});

test('a host sort gets the unsorted input each time, and a wrong one gets no time', async () => {
  const data = generateData({ keyType: 'i64', count: 100, distribution: 'uniform', values: 'none' });
  const sort = (keys) => {
    expect(keys).toEqual(generateKeys(data.spec));
    keys.sort();
  };
  const { samples } = await measureOnHost(data, sort, { minIterations: 4, maxIterations: 4 });
  expect(samples).toHaveLength(4);
  await expect(measureOnHost(data, () => {})).rejects.toThrow(/wrong output/);
});

test('the spread is the interquartile range over the median', () => {
  expect(summarize([100, 4, 1, 3, 2], 'timestamps')).toMatchObject({ median: 3, spread: 2 / 3 });
  expect(summarize([1, 2], 'timestamps').median).toBe(1.5);
});
