// The build bundles this file with the conformance suite, which is not published.
import { QUICK, runConformance } from '@vrdx/conformance';
import type { Backend, Tuning } from '@vrdx/core';

export interface SortOutcome {
  readonly name: string;
  readonly status: 'passed' | 'failed';
  readonly detail?: string;
}

/** `QUICK` sorts 32-bit integers with small tiles. This adds the widest keys, with the tunings that users get. */
const USUAL = 'defaults/float64-pairs/small counts';
/** The cases that run every kernel of the other operations with the least compiling. */
const OTHERS = [
  'segments/int32-pairs/grids of several dimensions',
  'segments/int32-pairs/lengths around whole buckets',
  'top-k/int32-pairs/grids of several dimensions',
  'narrow/int32-pairs/plain passes',
  'narrow/int32-pairs/rows and segments',
  'around/int32-pairs/words beside the arrays, in one buffer',
  'around/int32-pairs/a spatial hash with no read-back',
];

export async function checkSorts(
  backend: Backend,
  ranking: Tuning['ranking'],
  onProgress: (fraction: number) => void,
): Promise<SortOutcome[]> {
  const { results } = await runConformance(backend, {
    filter: { test: (name) => QUICK.test(name) || name === USUAL || OTHERS.includes(name) },
    shape: { ranking },
    onResult: (_, done, total) => onProgress(done / total),
  });
  return results.map(({ name, error }) => ({
    name,
    status: error === undefined ? 'passed' : 'failed',
    detail: error,
  }));
}
