import type { Tuning } from '@vrdx/core';
import type { Shape, Topics } from '../case.js';
import { expectEqual } from '../expect.js';
import { edges, mixed } from '../keys.js';
import { around, plain, spineless, tileOf } from '../paths.js';
import type { Trace } from '../trace.js';
import { runTrials } from '../trial.js';
import { pathCases } from './common.js';

const withSpine =
  (expected: boolean) =>
  ({ kernels }: Trace): void => {
    expectEqual(
      [kernels.includes('spine'), kernels.includes('scatter')],
      [expected, true],
      'whether spine and scatter ran',
    );
  };

type TuningOf = (shape: Shape) => Tuning;

const manyTiles =
  (tuningOf: TuningOf, tilesOf: (shape: Shape) => number[]): Topics[string] =>
  (context, variant) =>
    runTrials(
      context,
      variant,
      tilesOf(context.shape).map((tiles) => ({
        label: `${tiles} tiles`,
        keys: mixed,
        count: tiles * tileOf(context.shape) - 1,
        tuning: tuningOf(context.shape),
      })),
    );

const tileTopics = (tuningOf: TuningOf, tileCounts: number[]): Topics => ({
  'tile boundaries': (context, variant) => {
    const tile = tileOf(context.shape);
    const counts = [...around(1, 4, context.shape.workgroupSize, tile, 2 * tile, 8 * tile), 17 * tile + 2];
    const tuning = tuningOf(context.shape);
    return runTrials(
      context,
      variant,
      counts.map((count) => ({ label: 'mixed', keys: mixed, count, tuning })),
    );
  },

  'as many tiles as invocations': manyTiles(tuningOf, ({ workgroupSize }) =>
    around(Math.min(workgroupSize, 256)),
  ),

  // A count workgroup takes several tiles, and the last takes fewer.
  'chunks of several tiles': manyTiles(tuningOf, () => tileCounts),
});

const count = (shape: Shape): number => 3 * tileOf(shape) + 67;

export const plainCases = [
  ...pathCases('plain', { tuning: plain, count, inspect: withSpine(true) }, tileTopics(plain, [513])),
  ...pathCases(
    'spineless',
    { tuning: spineless, count, inspect: withSpine(false) },
    {
      ...tileTopics(spineless, [65, 451]),
      'edge patterns on both sides of the switch to a spine': (context, variant) => {
        const spinelessUpTo = count(context.shape);
        return runTrials(
          context,
          variant,
          around(spinelessUpTo).map((each) => ({
            label: 'edge patterns',
            keys: edges,
            count: each,
            tuning: { ...plain(context.shape), spinelessUpTo },
            inspect: withSpine(each > spinelessUpTo),
          })),
        );
      },
    },
  ),
];
