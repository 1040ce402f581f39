import type { Limits, Tuning } from '@vrdx/core';
import { tuningProblem } from '@vrdx/core/internal';
import { type Context, casesOf, only } from '../case.js';
import { expect } from '../expect.js';
import { clustered, distinct, mixed, normal, uniform, withOutliers } from '../keys.js';
import { adaptive, capacityOf, plain, single, tileOf } from '../paths.js';
import { runTrials } from '../trial.js';
import type { Variant } from '../variants.js';

// The extremes of the tuning space that the device allows. Each of them compiles kernels of its own.

const WORKGROUP_SIZES = Array.from({ length: 32 }, (_, i) => 32 * (i + 1));

function firstThatRuns(base: Tuning, limits: Limits, changes: readonly Partial<Tuning>[]): Tuning {
  const tuning = changes
    .map((change) => ({ ...base, ...change }))
    .find((each) => !tuningProblem(each, limits));
  expect(tuning, 'the device runs none of these tunings');
  return tuning;
}

const tiles = (changes: readonly Partial<Tuning>[]) => (context: Context, variant: Variant) => {
  const tuning = firstThatRuns(plain(context.shape), context.backend.info.limits, changes);
  const tile = tileOf(tuning);
  // Software drivers take minutes to compile a longer tree search. The tuner tries none.
  const partitionDivision = Math.min(tuning.partitionDivision, 19);
  return runTrials(context, variant, [
    { label: 'mixed', keys: mixed, count: tile - 1, tuning },
    { label: 'mixed', keys: mixed, count: 9 * tile + 1, tuning },
    { label: 'all equal', keys: distinct(1), count: 9 * tile, tuning },
    {
      label: '3 distinct',
      keys: distinct(3),
      count: 2 * tile + 5,
      tuning: { ...tuning, spinelessUpTo: 2 ** 20 },
    },
    { label: 'mixed', keys: mixed, count: 9 * tile + 1, tuning: adaptive({ ...tuning, partitionDivision }) },
  ]);
};

const finishes = (changes: readonly Partial<Tuning>[]) => (context: Context, variant: Variant) => {
  const tuning = firstThatRuns(single(context.shape), context.backend.info.limits, changes);
  const count = capacityOf(tuning);
  return runTrials(context, variant, [
    { label: 'uniform', keys: uniform, count, tuning },
    { label: 'mixed', keys: mixed, count: count - 1, tuning },
    { label: 'normal', keys: normal, count: count >> 1, tuning },
    { label: 'one cluster with outliers', keys: withOutliers(clustered(1, 10)), count, tuning },
    { label: 'mixed', keys: mixed, count: 12 * count + 1, tuning: adaptive(tuning) },
  ]);
};

const descending = WORKGROUP_SIZES.toReversed();

export const shapeCases = casesOf(
  'shapes',
  {
    // With narrow subgroups, this has more subgroups than a subgroup has lanes.
    'largest workgroup': tiles(descending.map((workgroupSize) => ({ workgroupSize, partitionDivision: 2 }))),
    // With wide subgroups, this is a single subgroup.
    'smallest workgroup': tiles(
      WORKGROUP_SIZES.map((workgroupSize) => ({ workgroupSize, partitionDivision: 1 })),
    ),
    'workgroup that is no power of two': tiles([384, 96, 128].map((workgroupSize) => ({ workgroupSize }))),
    'longest division': tiles([{ partitionDivision: 32 }, { partitionDivision: 16 }]),
    // Seven keys take nine stores, which leaves the least room past the tile.
    'writes by sector': tiles([{ writes: 'sectors', partitionDivision: 7 }]),
    'largest finish workgroup': finishes(
      descending.map((finishWorkgroupSize) => ({ finishWorkgroupSize, finishDivision: 3 })),
    ),
    'longest finish division': finishes([{ finishWorkgroupSize: 96, finishDivision: 15 }]),
    'smallest finish': finishes([{ finishWorkgroupSize: 32, finishDivision: 3 }]),
  },
  only('int32-pairs', 'float64-pairs'),
);
