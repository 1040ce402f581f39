import { type Case, casesOf, only, type Shape, type Topics } from '../case.js';
import { expect, expectEqual } from '../expect.js';
import {
  clustered,
  DISTRIBUTIONS,
  type Distribution,
  distinct,
  edges,
  fromBits,
  mixed,
  uniform,
  varying,
} from '../keys.js';
import { adaptive, around, capacityOf, overflowing, tileOf } from '../paths.js';
import { wordsOf } from '../reference.js';
import type { Trace } from '../trace.js';
import { runTrials, type Trial } from '../trial.js';
import { pathCases } from './common.js';

const countOf = (shape: Shape): number => 8 * Math.max(tileOf(shape), capacityOf(shape)) + 67;

export function finishes({ ranges, passes }: Trace): void {
  expect(ranges > 0, 'the adaptive sort did not run');
  expectEqual(passes, 0, 'the number of plain passes');
}

export function merges(trace: Trace): void {
  finishes(trace);
  expect(trace.oversized > 0, 'no part overflowed');
}

/** Keys from `first` where `takesFirst` holds, and from `second` elsewhere. */
function blend(
  first: Distribution,
  second: Distribution,
  takesFirst: (index: number) => boolean,
): Distribution {
  return (type, count, random) => {
    const [keys, others] = [second(type, count, random), wordsOf(first(type, count, random))];
    const words = wordsOf(keys);
    for (let i = 0; i < words.length; i++) {
      if (takesFirst(Math.floor((i * count) / words.length))) words[i] = others[i];
    }
    return keys;
  };
}

const zipf: Distribution = (type, count, random) => {
  const ids = Array.from({ length: count }, () => random.bits(64));
  return fromBits(type, count, () => ids[Math.floor(count ** (random.below(2 ** 20) / 2 ** 20)) - 1]);
};

/** Clusters within clusters, as in Morton codes: only a few values of each three bits occur. */
const fractal: Distribution = (type, count, random) =>
  fromBits(type, count, () => random.bits(64) & 0x3249249249249249n);

const topics: Topics = {
  'spreads skewed keys over full ranges': (context, variant) => {
    const { shape } = context;
    const count = 4 * countOf(shape);
    const inputs: Record<string, Distribution> = {
      uniform,
      zipf,
      fractal,
      'one key in every other slot': blend(distinct(1), uniform, (i) => i % 2 === 0),
      'one key in the first half': blend(distinct(1), uniform, (i) => i < count / 2),
      'a narrow crowd but for every 16th key': blend(uniform, varying(0, 14), (i) => i % 16 === 0),
      'only the lowest bits vary': varying(0, 3),
      'all equal': distinct(1),
    };
    const inspect = (trace: Trace): void => {
      finishes(trace);
      expect(trace.ranges < (2 * count) / capacityOf(shape), 'the ranges are less than half full');
    };
    const shared = { tuning: adaptive(shape), count, inspect };
    return runTrials(
      context,
      variant,
      Object.entries(inputs).map(([label, keys]) => ({ ...shared, label, keys })),
    );
  },

  // No key is larger than the last of the order, so a tree cannot close it off as it does other repeated keys.
  'many of the first and the last key': (context, variant) =>
    runTrials(
      context,
      variant,
      variant.flavours.map((flavour) => ({
        ...flavour,
        label: 'edge patterns in most slots',
        keys: blend(uniform, edges, (i) => i % 8 === 0),
        count: 4 * countOf(context.shape),
        tuning: adaptive(context.shape),
        inspect: finishes,
      })),
    ),

  'counts around whole tiles and ranges': (context, variant) => {
    const { shape } = context;
    const counts = around(2, tileOf(shape), capacityOf(shape), 4 * tileOf(shape), 4 * capacityOf(shape));
    const shared = { label: 'mixed', keys: mixed, tuning: adaptive(shape), inspect: finishes };
    return runTrials(
      context,
      variant,
      counts.map((count) => ({ ...shared, count })),
    );
  },

  // With fewer parts than ranges, some must overflow, whichever keys the sample meets.
  'merges parts that overflow': (context, variant) => {
    const { shape } = context;
    const shared = { tuning: overflowing(shape), count: 10 * capacityOf(shape) - 5, inspect: merges };
    return runTrials(context, variant, [
      ...variant.flavours.map((flavour) => ({ ...shared, ...flavour, label: 'mixed', keys: mixed })),
      ...['uniform', '17 distinct', 'sorted', 'reversed', 'all equal'].map((label) => ({
        ...shared,
        label,
        keys: DISTRIBUTIONS[label],
      })),
      { ...shared, label: 'one part', keys: mixed, count: 2 * capacityOf(shape) - 1 },
    ]);
  },

  // Bins and tied runs on both sides of the lengths at which the finish changes its method.
  'clusters inside a range': (context, variant) => {
    const count = countOf(context.shape);
    const shared = { count, tuning: adaptive(context.shape), inspect: finishes };
    return runTrials(
      context,
      variant,
      [2, 12, 20, 50, 80].flatMap((size) =>
        [0, 3, variant.width - 26].map((spread) => ({
          ...shared,
          label: `clusters of ${size} that differ in ${spread} bits`,
          keys: clustered(count / size, spread),
        })),
      ),
    );
  },

  'both sides of the switch to the adaptive sort': (context, variant) => {
    const adaptiveFrom = countOf(context.shape);
    const tuning = { ...adaptive(context.shape), adaptiveFrom };
    const trials = around(adaptiveFrom).flatMap((count) =>
      [false, true].map((gpuCount): Trial => {
        const inspect = ({ ranges }: Trace): void =>
          expectEqual(ranges > 0, gpuCount || count >= adaptiveFrom, 'whether the adaptive sort ran');
        return { label: 'mixed', keys: mixed, count, gpuCount, tuning, maxCount: adaptiveFrom + 1, inspect };
      }),
    );
    return runTrials(context, variant, trials);
  },
};

const larger: Topics = {
  'the most buckets and parts, and more runs than invocations': (context, variant) => {
    const { shape } = context;
    const tuning = { ...adaptive(shape), partsPerRange: 64 };
    const count = 2100 * Math.max(tileOf(shape), capacityOf(shape));
    return runTrials(context, variant, [{ label: 'zipf', keys: zipf, count, tuning, inspect: finishes }]);
  },

  'a wider finish where the parts would overflow': (context, variant) => {
    const tuning = { ...adaptive(context.shape), finishWorkgroupSize: 32, finishDivision: 3 };
    const shared = { tuning, maxCount: 2 ** 22, count: 20_000, inspect: finishes };
    return runTrials(context, variant, [{ ...shared, label: 'mixed', keys: mixed }]);
  },
};

export const adaptiveCases: Case[] = [
  ...pathCases('adaptive', { tuning: adaptive, count: countOf }, topics),
  ...casesOf('adaptive', larger, only('int32-pairs')),
];
