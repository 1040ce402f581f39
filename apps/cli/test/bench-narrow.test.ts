import { sort } from '@vrdx/cpu';
import { generateData, generateKeys, measureOnHost } from '@vrdx/tuner/measure';
import { expect, test } from 'vitest';

const ONCE = { minIterations: 1, maxIterations: 1 };

test('f16 keys are the f32 keys, cut to 11 bits', () => {
  const spec = { count: 2 ** 16, distribution: 'normal', values: 'none' };
  const floats = generateKeys({ ...spec, keyType: 'f32' });
  const halves = new Uint16Array(generateData({ ...spec, keyType: 'f16' }).input.keys.buffer);
  const wrong = halves.filter((bits, i) => {
    const exponent = (bits >> 10) & 31;
    const step = 2 ** (Math.max(1, exponent) - 25);
    const lost = (bits >> 15 ? -floats[i] : floats[i]) - step * ((bits & 1023) + (exponent ? 1024 : 0));
    return lost < 0 || lost >= step;
  });
  expect(wrong).toHaveLength(0);
  expect(halves.some((bits) => bits & 1023 && !(bits & 0x7c00))).toBe(true);
});

test.each(['u16', 'i16', 'f16', 'bf16'])('of %s keys, only the stable sort passes', async (keyType) => {
  for (const count of [1000, 1001]) {
    const distribution = keyType.includes('f') ? 'normal' : 'few-distinct';
    const data = generateData({ keyType, count, distribution, values: 'u32' });
    await measureOnHost(data, sort, ONCE);
    const spoilt = (spoil) =>
      measureOnHost(
        data,
        async (keys, options) => spoil(keys, options.values, await sort(keys, options)),
        ONCE,
      );
    await expect(spoilt((keys) => keys.reverse())).rejects.toThrow(/order/);
    await expect(spoilt((keys) => keys.copyWithin(-1, -2))).rejects.toThrow(/wrong output/);
    await expect(spoilt((_, values) => values.sort().reverse())).rejects.toThrow(/input order/);
  }
});
