import { createSorterOn } from '@vrdx/core/internal';
import { casesOf } from '../case.js';
import { expectEqual } from '../expect.js';
import { DISTRIBUTIONS } from '../keys.js';
import { NEVER } from '../paths.js';
import { runTrials, type Trial } from '../trial.js';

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

const repeats = 8;
const everything = Object.keys(DISTRIBUTIONS);
const adaptive = { algorithm: 'adaptive', adaptiveFrom: 0 } as const;

/** For real GPUs: enough workgroups to run at once, and repeats, so that races show. */
export const largeCases = casesOf('large', {
  'one workgroup': (context, variant) =>
    runTrials(context, variant, trialsOf(everything, { count: 4096, repeats })),

  'no spine': (context, variant) =>
    runTrials(context, variant, [
      ...trialsOf(everything, { count: 70_001, repeats }),
      ...trialsOf(['mixed'], { count: 2 ** 20 - 3, repeats }),
    ]),

  'millions of keys': (context, variant) =>
    runTrials(context, variant, [
      ...trialsOf(['timestamps'], { count: 2 ** 21 + 77, repeats }),
      ...trialsOf([variant.float ? 'normal' : 'uniform'], { count: 2 ** 22 + 1001, repeats }),
    ]),

  // A large maxCount picks the shapes that tens of millions of keys get.
  'the largest shapes': (context, variant) =>
    runTrials(context, variant, [
      ...trialsOf(['mixed', '17 distinct'], { count: 300_007, maxCount: 2 ** 22 + 1, repeats }),
      ...trialsOf(['uniform'], { count: 2 ** 20 + 5, maxCount: 2 ** 24, gpuCount: false, repeats }),
    ]),

  // With no spine, a workgroup counts as many keys as 16 bits hold.
  'the fullest counters': (context, variant) =>
    runTrials(
      context,
      variant,
      trialsOf(['all equal'], {
        count: (variant.float ? 8 : 7) * 2 ** 19,
        maxCount: 2 ** 22 + 1,
        gpuCount: false,
        tuning: { algorithm: 'plain', spinelessUpTo: NEVER, skipFrom: NEVER },
      }),
    ),

  adaptive: (context, variant) =>
    runTrials(context, variant, [
      ...trialsOf(everything, { count: 200_003, tuning: adaptive, repeats }),
      ...trialsOf(['log-normal'], { count: 2 ** 20 + 9, tuning: adaptive, repeats }),
    ]),
});
