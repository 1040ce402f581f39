import { createSorterOn, maxSortCountOn } from '@vrdx/core/internal';
import { casesOf, only, type Shape } from '../case.js';
import { expect, expectEqual, expectRefusal } from '../expect.js';
import { distinct, mixed, uniform, varying } from '../keys.js';
import {
  adaptive,
  capacityOf,
  everyPath,
  overflowing,
  plain,
  skipping,
  spineless,
  tileOf,
} from '../paths.js';
import { runTrials, type Trial } from '../trial.js';
import { finishes, merges } from './adaptive.js';

/** A trial for each path that takes more than one workgroup. */
function everyGrid(shape: Shape, size: Pick<Trial, 'count' | 'maxCount' | 'gpuCount'>): Trial[] {
  const trials = [
    { label: 'mixed', keys: mixed, tuning: plain(shape) },
    { label: 'mixed', keys: mixed, tuning: spineless(shape) },
    { label: 'bits 8 to 15 vary', keys: varying(8, 16), tuning: skipping(shape) },
    { label: 'mixed', keys: mixed, tuning: adaptive(shape), inspect: finishes },
    { label: '2 distinct', keys: distinct(2), tuning: adaptive(shape), inspect: finishes },
    {
      label: 'uniform',
      keys: uniform,
      tuning: overflowing(shape),
      inspect: size.maxCount ? finishes : merges,
    },
  ];
  return trials.map((trial) => ({ ...trial, ...size }));
}

/** So many workgroups that the planner leaves the grids to the GPU. */
const indirectCount = (shape: Shape): number => 1025 * Math.max(tileOf(shape), capacityOf(shape));

const indirect = (trial: Trial): Trial => ({
  ...trial,
  inspect(trace) {
    expect(trace.indirect, 'no dispatch was indirect');
    trial.inspect?.(trace);
  },
});

// The limit is compiled into every kernel, so few variants pay for another.
const gridCases = casesOf(
  'limits',
  {
    'more workgroups than one dimension holds': (context, variant) => {
      const { shape } = context;
      const maxCount = indirectCount(shape);
      const side = Math.ceil(Math.cbrt(maxCount / 32));
      const backend = context.backend.lowered({ workgroupsPerDimension: side });
      const rows = (side + 2) * Math.max(tileOf(shape), capacityOf(shape)) - 1;
      const layers = {
        label: 'mixed',
        keys: mixed,
        count: side ** 2 * tileOf(shape) + 1,
        tuning: plain(shape),
      };
      return runTrials({ ...context, backend }, variant, [
        ...everyGrid(shape, { count: rows, gpuCount: false }),
        ...everyGrid(shape, { count: rows, gpuCount: true, maxCount }).map(indirect),
        { ...layers, gpuCount: false },
        indirect({ ...layers, gpuCount: true, maxCount }),
      ]);
    },
  },
  only('int32-pairs'),
);

const everyVariant = casesOf('limits', {
  'a small GPU count in a large sorter': (context, variant) => {
    const { shape } = context;
    const size = { count: 8 * capacityOf(shape) + 1, gpuCount: true, maxCount: indirectCount(shape) };
    const empty = { ...size, count: 0, label: 'no keys', keys: mixed, tuning: adaptive(shape) };
    return runTrials(context, variant, [...everyGrid(shape, size), empty].map(indirect));
  },

  'only the binding bounds maxSortCount': async (context, { flavours, width }) => {
    const bindingSize = 2 ** 27;
    const backend = context.backend.lowered({ bindingSize, bufferSize: 4 * bindingSize });
    for (const flavour of flavours) {
      expectEqual(maxSortCountOn(backend, flavour), (8 * bindingSize) / width, 'maxSortCount');
    }
  },

  'maxSortCount sorts, and one more is refused': async (context, variant) => {
    const bindingSize = 2 ** 16;
    const backend = context.backend.lowered({ bindingSize, bufferSize: 16 * bindingSize });
    const options = { ...context.random.pick(variant.flavours), tuning: everyPath(context.shape) };
    const count = maxSortCountOn(backend, options);
    expect(count > 1000, `maxSortCount is ${count}`);
    await runTrials(
      { ...context, backend },
      variant,
      [false, true].map((gpuCount) => ({ ...options, label: 'mixed', keys: mixed, count, gpuCount })),
    );
    await expectRefusal(
      () => createSorterOn(backend, { ...options, maxCount: count + 1 }),
      'COUNT_TOO_LARGE',
      [count + 1],
    );
  },
});

export const limitCases = [...everyVariant, ...gridCases];
