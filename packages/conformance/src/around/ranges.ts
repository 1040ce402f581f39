import type { RangeFinderOptions } from '@vrdx/core';
import { createRangeFinderOn } from '@vrdx/core/internal';
import { type Context, casesOf, only } from '../case.js';
import { around } from '../paths.js';
import { type AnyRunner, type Counted, checkCall, everyWay, withRunner } from './call.js';
import { SMALL_TILES } from './gather.js';

type Shape = Pick<RangeFinderOptions, 'keyType' | 'bits' | 'rangeCount'>;

/** Keys whose bits hold what `pick` gives, or the most that they can, with noise in all other bits. */
export function checkRanges(
  context: Context,
  finder: AnyRunner,
  counted: Counted,
  { keyType, bits, rangeCount }: Shape,
  pick = (): bigint => BigInt(context.random.below(rangeCount + 3)),
): Promise<void> {
  const width = keyType === 'u64' ? 64 : 32;
  const [start, end] = (bits ?? [0, width]).map(BigInt);
  const most = (1n << (end - start)) - 1n;
  const ranges = new BigUint64Array(counted.count)
    .map(pick)
    .map((range) => (range < most ? range : most))
    .sort();
  const keys = ranges.map((range) => (context.random.bits(width) & ~(most << start)) | (range << start));
  const data = new Uint32Array(keys.buffer).filter((_, i) => width === 64 || i % 2 === 0);
  let below = 0;
  const result = new Uint32Array(rangeCount + 1).map((_, range) => {
    while (below < ranges.length && ranges[below] < range) below++;
    return below;
  });
  return checkCall(context, finder, counted, {
    keys: { room: (counted.room * width) / 32, data },
    offsets: { room: rangeCount + 1, result },
  });
}

const BITS = {
  u32: [undefined, [0, 1], [5, 13], [24, 32], [31, 32]],
  u64: [undefined, [0, 32], [0, 33], [3, 11], [28, 37], [31, 64], [32, 45], [56, 64], [63, 64]],
} as const;

export const rangeCases = casesOf(
  'ranges',
  {
    async 'tile boundaries'(context) {
      const maxCount = 600;
      for (const rangeCount of [0, 1, 62, 63, 64, 300]) {
        const shape = { keyType: 'u32', bits: [4, 20], rangeCount } as const;
        await withRunner(
          createRangeFinderOn,
          context,
          { ...shape, maxCount, tuning: SMALL_TILES },
          async (finder) => {
            for (const counted of everyWay(around(1, 256), maxCount))
              await checkRanges(context, finder, counted, shape);
          },
        );
      }
    },

    async 'every shape of bits, with keys past the last range'(context) {
      const { random } = context;
      // A high word over a small low word must not pass for a small range.
      const pick = () => BigInt(random.below(310)) + (random.below(4) ? 0n : 1n << BigInt(random.below(64)));
      for (const keyType of ['u32', 'u64'] as const) {
        for (const bits of BITS[keyType]) {
          const shape = { keyType, bits, rangeCount: 300 };
          await withRunner(createRangeFinderOn, context, { ...shape, maxCount: 999 }, async (finder) => {
            for (const counted of everyWay([500], 999))
              await checkRanges(context, finder, counted, shape, pick);
          });
        }
      }
    },

    async 'full, thin and empty stretches over many tiles'(context) {
      const { random } = context;
      const shape = { keyType: 'u32', rangeCount: 5000 } as const;
      const options = { ...shape, maxCount: 384 * 40, tuning: { workgroupSize: 128, division: 3 } };
      await withRunner(createRangeFinderOn, context, options, async (finder) => {
        for (const counted of everyWay(around(384 * 32), options.maxCount)) {
          const stretches = [1, 3, 20, 400, 1500].map((length) => [random.below(5000), length]);
          await checkRanges(context, finder, counted, shape, () => {
            const [first, length] = random.pick(stretches);
            return BigInt(first + random.below(length));
          });
        }
      });
    },

    async 'keys out of order leave no offset above the count'(context) {
      const [count, rangeCount] = [3000, 2000];
      const options = { keyType: 'u32', maxCount: count, rangeCount, tuning: SMALL_TILES } as const;
      await withRunner(createRangeFinderOn, context, options, async (finder) => {
        for (let round = 0; round < 8; round++) {
          const data = new Uint32Array(count).map(() => context.random.below(rangeCount + 100));
          const operands = { keys: { room: count, data }, offsets: { room: rangeCount + 1, atMost: count } };
          await checkCall(context, finder, { count, room: count }, operands);
        }
      });
    },

    async 'long runs of empty ranges'(context) {
      const [maxCount, rangeCount] = [3000, 2 ** 18 + 5];
      const shape = { keyType: 'u64', bits: [32, 52], rangeCount } as const;
      await withRunner(createRangeFinderOn, context, { ...shape, maxCount }, async (finder) => {
        for (const filled of [[0], [rangeCount - 1], [rangeCount], [255, 256, 70_000, 70_001, 200_003]]) {
          const pick = () => BigInt(context.random.pick(filled));
          await checkRanges(context, finder, { count: maxCount, room: maxCount }, shape, pick);
        }
      });
    },
  },
  only('int32-pairs'),
);
