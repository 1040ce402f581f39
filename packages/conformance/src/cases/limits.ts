import { createSorterOn, maxSortCountOn } from '@vrdx/core/internal';
import { casesOf } from '../case.js';
import { expect, expectRefusal } from '../expect.js';
import { mixed, uniform, varying } from '../keys.js';
import { adaptive, everyPath, plain, skipping, spineless, tileOf } from '../paths.js';
import { runTrials, type Trial } from '../trial.js';

export const limitCases = casesOf('limits', {
  'more workgroups than one dimension holds': async (context, variant) => {
    const { shape } = context;
    // Tile counts that fill a grid, and that leave its last row or layer part empty.
    for (const [workgroupsPerDimension, tiles] of [
      [4, 5],
      [4, 16],
      [7, 45],
    ]) {
      const backend = context.backend.lowered({ workgroupsPerDimension });
      const count = tiles * tileOf(shape) - 1;
      const trials = [false, true].flatMap((gpuCount): Trial[] => [
        { label: 'mixed', keys: mixed, count, gpuCount, tuning: plain(shape) },
        { label: 'mixed', keys: mixed, count, gpuCount, tuning: spineless(shape) },
        { label: 'the low 8 bits vary', keys: varying(0, 8), count, gpuCount, tuning: skipping(shape) },
        { label: 'uniform', keys: uniform, count, gpuCount, tuning: adaptive(shape, 1) },
      ]);
      await runTrials({ ...context, backend }, variant, trials);
    }
  },

  'maxSortCount sorts, and one more is refused': async (context, variant) => {
    const bindingSize = 2 ** 16;
    const backend = context.backend.lowered({ bindingSize, bufferSize: 16 * bindingSize });
    const options = { ...context.random.pick(variant.flavours), tuning: everyPath(context.shape) };
    const count = await maxSortCountOn(backend, options);
    const fitting = (8 * bindingSize) / variant.width;
    expect(
      count <= fitting && count >= fitting / 2,
      `maxSortCount is ${count}; a binding holds ${fitting} keys`,
    );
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
