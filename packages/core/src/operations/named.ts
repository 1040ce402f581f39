import type { NamedOperation } from '../operation.js';
import type { Parameter } from '../tuning.js';
import { COMPACTION } from './compaction/index.js';
import { GATHER } from './gather/index.js';
import { RANGES } from './ranges/index.js';
import { SCAN } from './scan/index.js';
import { TOP_K } from './topk/index.js';

type Tunable = Pick<
  NamedOperation<never, object>,
  'name' | 'hash' | 'variantOf' | 'defaultTuning' | 'tuningProblem'
> & {
  readonly parameters: Readonly<Record<string, Parameter>>;
};

export type TunableName = 'scan' | 'compaction' | 'gather' | 'ranges' | 'top-k';

export const NAMED_OPERATIONS: Readonly<Record<TunableName, Tunable>> = {
  scan: SCAN,
  compaction: COMPACTION,
  gather: GATHER,
  ranges: RANGES,
  'top-k': TOP_K,
};

/** The operation that a profile's entry names, unless this release lacks it. */
export function operationNamed(name: string): Tunable | undefined {
  return Object.values(NAMED_OPERATIONS).find((operation) => operation.name === name);
}
