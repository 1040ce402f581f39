import type { Tuning } from '@vrdx/core';
import { type Case, casesOf, type Shape, type Topics } from '../case.js';
import { DISTRIBUTIONS, edgePatterns, fromBits, mixed } from '../keys.js';
import { runTrials, type Trial } from '../trial.js';
import { VARIANTS } from '../variants.js';

/** One way through the sort. */
export interface Path {
  tuning(shape: Shape): Tuning;
  /** A count that takes this path, and ends in a partial tile. */
  count(shape: Shape): number;
  readonly inspect?: Trial['inspect'];
}

/** What every path must get right. */
function commonTopics(path: Path): Topics {
  const base = (shape: Shape) => ({
    tuning: path.tuning(shape),
    count: path.count(shape),
    inspect: path.inspect,
  });
  return {
    'every type, order and value mode': (context, variant) =>
      runTrials(
        context,
        variant,
        variant.flavours.map((flavour) => ({
          ...base(context.shape),
          ...flavour,
          label: 'mixed',
          keys: mixed,
        })),
      ),

    distributions: (context, variant) =>
      runTrials(
        context,
        variant,
        Object.entries(DISTRIBUTIONS).map(([label, keys]) => ({ ...base(context.shape), label, keys })),
      ),

    // Whichever pattern a kernel pads with, one of these inputs ends in real keys that equal it.
    'keys that equal the padding': (context, variant) =>
      runTrials(
        context,
        variant,
        variant.flavours
          .filter(({ values }) => values !== 'u32')
          .map((flavour) => ({
            ...base(context.shape),
            ...flavour,
            label: 'edge patterns at the end',
            keys: (type, count, random) => {
              const edges = edgePatterns(type);
              const tail = count - 2 * edges.length;
              return fromBits(type, count, (i) => (i < tail ? random.bits(64) : edges[i % edges.length]));
            },
          })),
      ),

    'GPU counts from 0 to above maxCount': (context, variant) => {
      const { tuning, count: maxCount } = base(context.shape);
      const counts = [0, 1, 2, 3, maxCount >> 4, maxCount >> 1, maxCount - 1, maxCount];
      const oversized = [maxCount + 1, 2 ** 31, 2 ** 32 - 1];
      const shared = { label: 'mixed', keys: mixed, tuning, maxCount };
      return runTrials(context, variant, [
        ...counts.map((count) => ({ ...shared, count, gpuCount: true })),
        ...oversized.map((gpuCount) => ({ ...shared, count: maxCount, gpuCount })),
      ]);
    },
  };
}

type Range = readonly [number, number];

/** For unsigned keys: ranges on, off and across digit and word boundaries, with odd and even pass counts. */
function bitRangeTopics(path: Path): Topics {
  // biome-ignore format: a table
  const narrow: Range[] = [[0, 1], [31, 32], [0, 8], [3, 8], [4, 12], [7, 9], [0, 16], [0, 20], [5, 30], [8, 32], [1, 32], [0, 32]];
  // biome-ignore format: a table
  const wide: Range[] = [[0, 1], [63, 64], [31, 33], [28, 36], [0, 32], [32, 64], [0, 33], [3, 43], [20, 41], [37, 61], [1, 64], [0, 63]];
  return {
    'bit ranges': (context, variant) =>
      runTrials(
        context,
        variant,
        (variant.width === 32 ? narrow : wide).flatMap((bits) =>
          [false, true].map((gpuCount) => ({
            label: 'mixed',
            keys: mixed,
            tuning: path.tuning(context.shape),
            count: path.count(context.shape),
            bits,
            gpuCount,
          })),
        ),
      ),
  };
}

/** For signed and float keys. The ranges start in the fraction, on both sides of its end, and at the sign. */
function topBitTopics(path: Path): Topics {
  return {
    'top bits': (context, variant) => {
      const { width, float } = variant;
      return runTrials(
        context,
        variant,
        (width === 32 ? [1, 8, 12, 16, 22, 23, 24, 31] : [1, 20, 32, 40, 51, 52, 56, 63]).flatMap((start) =>
          (['ascending', 'descending'] as const).map((order) => ({
            label: 'mixed',
            keys: mixed,
            tuning: path.tuning(context.shape),
            count: path.count(context.shape),
            keyType: `${float ? 'f' : 'i'}${width}` as const,
            bits: [start, width] as const,
            order,
          })),
        ),
      );
    },
  };
}

export function pathCases(area: string, path: Path, topics: Topics = {}): Case[] {
  const integers = VARIANTS.filter(({ float }) => !float);
  return [
    ...casesOf(area, { ...commonTopics(path), ...topBitTopics(path), ...topics }),
    ...casesOf(area, bitRangeTopics(path), integers),
  ];
}
