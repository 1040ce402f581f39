import type { NamedOperation } from '../operation.js';
import { COMPACTION } from './compaction/index.js';
import { GATHER } from './gather/index.js';
import { RANGES } from './ranges/index.js';
import { SCAN } from './scan/index.js';

type Summary = Pick<NamedOperation<never, object>, 'name' | 'hash' | 'tuningProblem'> & {
  readonly parameters: object;
};

/** The operation that a profile's entry names, unless this release lacks it. */
export function operationNamed(name: string): Summary | undefined {
  return [SCAN, COMPACTION, GATHER, RANGES].find((operation) => operation.name === name);
}
