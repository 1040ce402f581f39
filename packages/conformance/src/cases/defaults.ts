import { createSorterOn, NEVER } from '@vrdx/core/internal';
import { casesOf } from '../case.js';
import { expectEqual } from '../expect.js';
import { ARRAYS, DISTRIBUTIONS } from '../keys.js';
import { runTrials, type Trial } from '../trial.js';
import { expectLongSort } from './large.js';

const trialsOf = (labels: readonly string[], trial: Omit<Trial, 'label' | 'keys'>): Trial[] =>
  labels.map((label) => ({ label, keys: DISTRIBUTIONS[label], ...trial }));

/** The tunings that users get. */
export const defaultCases = casesOf('defaults', {
  'small counts': async (context, variant) => {
    await runTrials(context, variant, [
      ...trialsOf(['mixed', 'one cluster with outliers'], { count: 3000 }),
      ...trialsOf(['mixed', '17 distinct'], { count: 20_001 }),
    ]);
    const sorter = await createSorterOn(context.backend, { ...variant.flavours[0], maxCount: 20_001 });
    sorter.destroy();
    // Small subgroups can need more workgroup memory than there is, so only the fallback is certain.
    if (context.shape.ranking === 'barrier') expectEqual(sorter.tuning.ranking, 'barrier', 'the ranking');
  },
});

const repeats = 3;
const telling = ['uniform', 'mixed', '17 distinct', 'low entropy', 'timestamps', 'tight clusters'];
const adaptive = { algorithm: 'adaptive', adaptiveFrom: 0 } as const;

/** Too slow for software drivers: enough workgroups to run at once, and repeats, so that races show. */
export const hardwareCases = casesOf('hardware', {
  'one workgroup': (context, variant) =>
    runTrials(context, variant, trialsOf(Object.keys(DISTRIBUTIONS), { count: 4096, repeats })),

  'no spine': (context, variant) =>
    runTrials(context, variant, trialsOf(telling, { count: 70_001, repeats })),

  'a million keys': (context, variant) =>
    runTrials(context, variant, trialsOf(['mixed'], { count: 2 ** 20 - 3, repeats })),

  // A large maxCount picks the shapes that tens of millions of keys get.
  'the largest shapes': (context, variant) =>
    runTrials(
      context,
      variant,
      [undefined, adaptive].flatMap((tuning) =>
        trialsOf(telling, { count: 70_001, maxCount: 2 ** 22 + 1, gpuCount: false, tuning, repeats }),
      ),
    ),

  // With no spine, a workgroup counts as many keys as 16 bits hold.
  'the fullest counters': (context, variant) =>
    runTrials(context, variant, [
      {
        label: 'all zero',
        keys: (type, count) => new ARRAYS[type](count),
        count: (variant.float ? 8 : 7) * 2 ** 19,
        maxCount: 2 ** 22 + 1,
        gpuCount: false,
        tuning: { algorithm: 'plain', spinelessUpTo: NEVER, skipFrom: NEVER },
      },
    ]),

  '2^24 keys': (context, variant) => expectLongSort(context, variant, 2 ** 24),
});
