import { casesOf, type Topics } from '../case.js';
import { DISTRIBUTIONS, mixed, varying } from '../keys.js';
import { adaptive, capacityOf, overflowing, plain, single, skipping, spineless, tileOf } from '../paths.js';
import { runTrials, type Trial } from '../trial.js';
import { VARIANTS } from '../variants.js';
import { finishes, merges } from './adaptive.js';

/** Keys and ranges that take from no pass to all of them. */
function inputsOf({ width, flavours }: (typeof VARIANTS)[number]): Omit<Trial, 'count'>[] {
  return [
    ...Object.entries(DISTRIBUTIONS).map(([label, keys]) => ({ label, keys })),
    ...[8, 16, 24].map((end) => ({ label: `the low ${end} bits vary`, keys: varying(0, end) })),
    ...[8, 16, 24].map((top) => ({
      label: 'mixed',
      keys: mixed,
      keyType: flavours[0].keyType,
      bits: [width - top, width] as const,
    })),
  ];
}

const topics: Topics = {
  ...Object.fromEntries(
    Object.entries({ single, plain, spineless, skipping, adaptive }).map(([name, path]) => [
      name,
      (context, variant) => {
        const { shape } = context;
        const step = Math.max(tileOf(shape), capacityOf(shape));
        const count = path === single ? capacityOf(shape) - 7 : (path === adaptive ? 8 : 3) * step + 67;
        const shared = { keepKeys: true, tuning: path(shape), count };
        const inspect = path === adaptive ? finishes : undefined;
        return runTrials(context, variant, [
          ...inputsOf(variant).map((input) => ({ ...shared, ...input, ...(!input.bits && { inspect }) })),
          ...[0, 1].map((few) => ({ ...shared, label: 'few', keys: mixed, maxCount: count, count: few })),
        ]);
      },
    ]),
  ),

  // The finish writes the keys of just those ranges that are merged afterwards.
  'parts that overflow': (context, variant) => {
    const { shape } = context;
    const shared = { keepKeys: true, tuning: overflowing(shape), count: 9.5 * capacityOf(shape) };
    return runTrials(context, variant, [
      { ...shared, label: 'mixed', keys: mixed, inspect: merges },
      ...inputsOf(variant).map((input) => ({ ...shared, ...input })),
    ]);
  },
};

export const keptKeyCases = casesOf(
  'keep-keys',
  topics,
  VARIANTS.filter(({ name }) => name.endsWith('pairs')),
);
