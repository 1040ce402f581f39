import type { Tuning } from '@vrdx/core';
import { type Case, casesOf, only, type Shape, type Topics } from '../case.js';
import { expect, expectEqual } from '../expect.js';
import { hiding, middling, PLACES, sampledApart } from '../hostile.js';
import { clustered, DISTRIBUTIONS, distinct, edges, normal, uniform, varying } from '../keys.js';
import { adaptive, around, capacityOf } from '../paths.js';
import type { Trace } from '../trace.js';
import { runTrials, type Trial } from '../trial.js';
import { VARIANTS } from '../variants.js';
import { pathCases } from './common.js';

const countOf = (shape: Shape): number => 8 * capacityOf(shape) + 67;

/** Asserts the GPU's verdict, and how many plain passes followed it. */
export const ends =
  (outcome: Trace['adaptive'], passes = outcome === 'finished' ? 0 : undefined) =>
  (trace: Trace): void => {
    expectEqual(trace.adaptive, outcome, 'the adaptive sort');
    if (passes !== undefined) expectEqual(trace.passes, passes, 'the number of plain passes');
  };

const topicsOf = (tuningOf: (shape: Shape) => Tuning): Topics => ({
  'finishes spread keys': (context, variant) => {
    const { shape } = context;
    const shared = { tuning: tuningOf(shape), count: countOf(shape), inspect: ends('finished') };
    return runTrials(context, variant, [
      ...variant.flavours.map((flavour) => ({ ...shared, ...flavour, label: 'middling', keys: middling })),
      { ...shared, label: 'uniform', keys: uniform },
      { ...shared, label: 'sorted', keys: (...args) => middling(...args).sort() },
      { ...shared, label: 'normal', keys: normal },
      { ...shared, label: 'duplicates', keys: distinct(shared.count >> 2) },
      ...around(4 * capacityOf(shape)).map((count) => ({
        ...shared,
        count,
        label: 'middling',
        keys: middling,
      })),
    ]);
  },

  'refuses what the sample shows to be crowded': (context, variant) => {
    const tuning = tuningOf(context.shape);
    const shared = { tuning, count: countOf(context.shape), inspect: ends('refused') };
    const digits = variant.width / 8;
    return runTrials(context, variant, [
      { ...shared, label: 'all equal', keys: distinct(1), inspect: ends('refused', 0) },
      { ...shared, label: '2 distinct', keys: distinct(2) },
      { ...shared, label: 'one digit varies', keys: varying(4, 12), inspect: ends('refused', 1) },
      { ...shared, label: '3 clusters', keys: clustered(3, 2) },
      // Which digits are constant must not be taken from the sample.
      ...[distinct(1), varying(0, 8)].map((sampled) => ({
        ...shared,
        label: 'uniform but for the sample',
        keys: sampledApart(tuning, sampled, uniform),
        inspect: ends('refused', digits),
      })),
    ]);
  },

  'abandons a bucket that overflows unseen': (context, variant) => {
    const tuning = tuningOf(context.shape);
    const capacity = capacityOf(tuning);
    const shared = { tuning, count: countOf(tuning), inspect: ends('abandoned') };
    return runTrials(context, variant, [
      ...Object.entries(PLACES).map(([place, hidden]) => ({
        ...shared,
        label: `${capacity + 1} keys ${place}`,
        keys: hiding(tuning, capacity + 1, hidden),
      })),
      // Indices that the prefix passes generated must not be generated again.
      ...variant.flavours.map((flavour) => ({
        ...shared,
        ...flavour,
        label: 'all equal but for the sample',
        keys: sampledApart(tuning, middling, distinct(1)),
      })),
      { ...shared, label: 'edge patterns but for the sample', keys: sampledApart(tuning, middling, edges) },
    ]);
  },

  'finishes a bucket that just fits': (context, variant) => {
    const tuning = tuningOf(context.shape);
    const capacity = capacityOf(tuning);
    const sizes = [1, capacity >> 1, capacity - 1, capacity];
    return runTrials(
      context,
      variant,
      (['below the sample', 'above the sample'] as const).flatMap((place) =>
        sizes.map((size) => ({
          label: `${size} keys ${place}`,
          keys: hiding(tuning, size, PLACES[place]),
          count: countOf(tuning),
          tuning,
          inspect: ends('finished'),
        })),
      ),
    );
  },

  // Tied runs and bins of every length, across the lengths at which the finish changes its method.
  'finishes clusters inside a bucket': (context, variant) => {
    const tuning = tuningOf(context.shape);
    const sizes = [2, 7, 23, 24, 25, 26, 60, capacityOf(tuning) >> 1];
    return runTrials(
      context,
      variant,
      sizes.flatMap((size) =>
        [3, variant.width - 22].map((spread) => ({
          label: `${size} keys that differ in ${spread} bits`,
          keys: hiding(tuning, size, (type, length, random) => middling(type, length, random, spread)),
          count: countOf(tuning),
          tuning,
          inspect: ends('finished'),
        })),
      ),
    );
  },
});

const chosenByCount: Topics = {
  'both sides of the switch to the adaptive sort': (context, variant) => {
    const adaptiveFrom = countOf(context.shape);
    const tuning = { ...adaptive(context.shape, 0), adaptiveFrom };
    const trials = around(adaptiveFrom).flatMap((count) =>
      [false, true].flatMap((gpuCount): Trial[] => {
        const shared = { count, gpuCount, tuning, maxCount: adaptiveFrom + 1 };
        const inspect = ({ adaptive }: Trace): void =>
          expect((adaptive === 'finished') === count >= adaptiveFrom, `the adaptive sort is ${adaptive}`);
        return [
          { ...shared, label: 'middling', keys: middling, inspect },
          { ...shared, label: 'edge patterns among middling keys', keys: hiding(tuning, 60, edges), inspect },
        ];
      }),
    );
    return runTrials(context, variant, trials);
  },

  'more buckets than one pass makes': (context, variant) => {
    const shared = { tuning: adaptive(context.shape, 0), count: 260 * capacityOf(context.shape) };
    const label = variant.float ? 'normal' : 'uniform';
    return runTrials(context, variant, [
      { ...shared, label, keys: DISTRIBUTIONS[label], inspect: ends('finished') },
    ]);
  },
};

// With three prefix passes, 32-bit keys would take the plain sort.
const widened: Topics = {
  'a wider finish in place of a third pass': (context, variant) => {
    const tuning = { ...adaptive(context.shape, 0), finishWorkgroupSize: 32, finishDivision: 3 };
    const shared = { tuning, maxCount: 2 ** 21, count: 20_000 };
    return runTrials(context, variant, [
      { ...shared, label: 'uniform', keys: uniform, inspect: ends('finished') },
      { ...shared, label: '2 distinct', keys: distinct(2), inspect: ends('refused') },
    ]);
  },
};

function casesWith(prefixPasses: number): Case[] {
  const tuning = (shape: Shape): Tuning => adaptive(shape, prefixPasses);
  const area = `adaptive-${prefixPasses}`;
  // Three passes and a finish save nothing on 32 bits.
  if (prefixPasses === 3) {
    const wide = VARIANTS.filter(({ width }) => width === 64);
    return casesOf(area, topicsOf(tuning), wide);
  }
  return pathCases(area, { tuning, count: countOf }, topicsOf(tuning));
}

export const adaptiveCases: Case[] = [
  ...[1, 2, 3].flatMap(casesWith),
  ...casesOf('adaptive', chosenByCount),
  ...casesOf('adaptive', widened, only('int32-pairs')),
];
