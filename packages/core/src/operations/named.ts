import type { NamedOperation } from '../operation.js';
import type { Parameter } from '../tuning.js';
import { COMPACTION } from './compaction/index.js';
import { GATHER } from './gather/index.js';
import { RANGES } from './ranges/index.js';
import { SCAN } from './scan/index.js';
import { SEGMENTED_SORT, segmentedVariantOf } from './segments/index.js';
import { itemsOf, SORT } from './sort/index.js';
import { TOP_K } from './topk/index.js';

type Tunable = Pick<
  NamedOperation<never, object>,
  'name' | 'hash' | 'variantOf' | 'defaultTuning' | 'tuningProblem' | 'plan'
> & {
  readonly parameters: Readonly<Record<string, Parameter>>;
};

export type TunableName =
  'scan' | 'compaction' | 'gather' | 'ranges' | 'rows' | 'segments' | 'top-k' | 'narrow';

export const NAMED_OPERATIONS: Readonly<Record<TunableName, Tunable>> = {
  scan: SCAN,
  compaction: COMPACTION,
  gather: GATHER,
  ranges: RANGES,
  rows: { ...SEGMENTED_SORT, name: 'rows', variantOf: segmentedVariantOf },
  segments: { ...SEGMENTED_SORT, name: 'segments', variantOf: segmentedVariantOf },
  'top-k': TOP_K,
  narrow: { ...SORT, name: 'narrow', variantOf: itemsOf },
};

/** The operation that a profile's entry names, unless this release lacks it. */
export function operationNamed(name: string): Tunable | undefined {
  return Object.values(NAMED_OPERATIONS).find((operation) => operation.name === name);
}
