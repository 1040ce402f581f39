import type { Tuning } from '@vrdx/core';
import type { Random } from './random.js';
import { VARIANTS, type Variant } from './variants.js';
import type { WatchedBackend } from './watch.js';

/** The tuning parameters that are compiled into kernels. */
export type Shape = Pick<
  Tuning,
  'ranking' | 'workgroupSize' | 'partitionDivision' | 'writes' | 'finishWorkgroupSize' | 'finishDivision'
>;

export interface Context {
  readonly backend: WatchedBackend;
  readonly shape: Shape;
  /** Seeded by the case's name. */
  readonly random: Random;
}

export interface Case<Given = Context> {
  /** `area/variant/topic`, which filters select by. */
  readonly name: string;
  run(context: Given): Promise<void>;
}

export type Topics = Record<string, (context: Context, variant: Variant) => Promise<void>>;

/** A case for each topic and variant. */
export function casesOf(area: string, topics: Topics, variants: readonly Variant[] = VARIANTS): Case[] {
  return variants.flatMap((variant) =>
    Object.entries(topics).map(([topic, run]) => ({
      name: `${area}/${variant.name}/${topic}`,
      run: async (context: Context) => run(context, variant),
    })),
  );
}

export const only = (...names: string[]): Variant[] => VARIANTS.filter(({ name }) => names.includes(name));
