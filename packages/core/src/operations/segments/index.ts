import type { RunnerBackend } from '../../backend.js';
import { checkWhole, refuse } from '../../checks.js';
import { SEGMENTS_SHADERS } from '../../generated/shaders.js';
import { keyBytes } from '../../keys.js';
import type { Operation } from '../../operation.js';
import { createRunner } from '../../run/runner.js';
import { itemsOf, SORT } from '../sort/index.js';
import type { SorterOptions, Tuning } from '../sort/types.js';
import { checkWholeRows, type SegmentedRequest, segmentedRequestOf } from './options.js';
import { planSegmentedSort } from './plan.js';
import { segmentTrials } from './trials.js';
import { defaultTuning } from './tuning.js';

export const segmentedVariantOf = (request: SegmentedRequest): string =>
  `${8 * keyBytes(request.keyType)}-bit ${itemsOf(request)}`;

export const SEGMENTED_SORT: Operation<SegmentedRequest, Tuning> = {
  ...SORT,
  hash: SEGMENTS_SHADERS.hash,
  defaultTuning,
  inForce: undefined,
  covers: ({ operation, variant }, request) =>
    operation === (request.rowLength ? 'rows' : 'segments') && variant === segmentedVariantOf(request),
  plan: planSegmentedSort,
  trials: segmentTrials,
  numbersOf({ rowLength, maxSegments = 0 }, call, count): Record<string, number> {
    if (rowLength && !call.count) checkWholeRows(count, rowLength);
    if (rowLength || Object(call.segmentCount) === call.segmentCount) return {};
    const segmentCount = checkWhole(call.segmentCount, 'segmentCount');
    if (segmentCount > maxSegments) {
      refuse(
        'COUNT_TOO_LARGE',
        `segmentCount is ${segmentCount}, and maxSegments is ${maxSegments}; create a larger sorter`,
      );
    }
    return { segmentCount };
  },
};

export function createSegmentedSorter(backend: RunnerBackend, options: SorterOptions) {
  return createRunner(SEGMENTED_SORT, backend, segmentedRequestOf(options, backend.info.limits), options);
}
