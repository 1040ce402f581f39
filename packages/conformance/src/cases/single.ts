import { expectEqual } from '../expect.js';
import {
  clustered,
  type Distribution,
  distinct,
  edges,
  fromBits,
  mixed,
  varying,
  withOutliers,
} from '../keys.js';
import { around, capacityOf, single } from '../paths.js';
import type { Trace } from '../trace.js';
import { runTrials } from '../trial.js';
import { pathCases } from './common.js';

function inspect({ kernels }: Trace): void {
  const sorting = kernels.filter((name) => ['single', 'finish', 'scatter'].includes(name));
  expectEqual(sorting, ['single'], 'the list of sorting kernels');
}

/** With digits of fewer than 8 bits, the top four leave these out of order, and the low words do not show it. */
const closeHighWords: Distribution = (type, count, random) =>
  fromBits(type, count, () => (random.bits(2) << 60n) | (random.bits(2) << 32n));

export const singleCases = pathCases(
  'single',
  { tuning: single, count: (shape) => capacityOf(shape) - 7, inspect },
  {
    'counts up to the capacity': (context, variant) => {
      const { shape } = context;
      const { finishDivision, finishWorkgroupSize } = shape;
      const counts = [...around(1, finishDivision, finishWorkgroupSize, capacityOf(shape) - 1)];
      const tuning = single(shape);
      return runTrials(
        context,
        variant,
        counts.map((count) => ({ label: 'mixed', keys: mixed, count, tuning })),
      );
    },

    'edge patterns on both sides of the switch to passes': (context, variant) =>
      runTrials(
        context,
        variant,
        [100, capacityOf(context.shape)].flatMap((singleUpTo) =>
          around(singleUpTo).map((count) => ({
            label: 'edge patterns',
            keys: edges,
            count,
            tuning: { ...single(context.shape), singleUpTo },
          })),
        ),
      ),

    // Bins and tied runs of every length, across the lengths at which the kernel changes its method.
    'clusters and ties': (context, variant) => {
      const count = capacityOf(context.shape);
      const inputs: [string, Distribution][] = [];
      for (const length of [2, 3, 5, 9, 17, 40, 70, count / 2]) {
        const clusters = Math.ceil(count / length);
        inputs.push([`duplicates in runs of ${length}`, distinct(clusters)]);
        for (const spread of [2, variant.width - 21, variant.width - 14]) {
          inputs.push([`clusters of ${length} that differ in ${spread} bits`, clustered(clusters, spread)]);
        }
      }
      for (const end of [1, 12, 19, 20, 21, variant.width - 1]) {
        inputs.push([`the low ${end} bits vary`, varying(0, end)]);
        inputs.push([`the low ${end} bits vary, with outliers`, withOutliers(varying(0, end), 2)]);
      }
      if (variant.width === 64) inputs.push(['close high words, and equal low ones', closeHighWords]);
      const tuning = single(context.shape);
      return runTrials(
        context,
        variant,
        inputs.map(([label, keys], i) => ({ label, keys, count: count - (i % 3), tuning, inspect })),
      );
    },
  },
);
