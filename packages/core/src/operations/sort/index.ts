import type { DeviceBuffer, QuerySet, RunnerBackend } from '../../backend.js';
import { checkWhole } from '../../checks.js';
import type { Limits } from '../../device.js';
import { SORT_SHADERS } from '../../generated/shaders.js';
import { keyBytes, type SortRequest } from '../../keys.js';
import type { Operation } from '../../operation.js';
import type { Entry } from '../../profile/format.js';
import { tuningFor } from '../../profile/resolve.js';
import { largestPlanned } from '../../run/prepare.js';
import { createRunner } from '../../run/runner.js';
import { startQuickly } from '../../run/start.js';
import { FEWEST_DIGITS, widenFinish } from './adaptive.js';
import { interimSort } from './interim.js';
import { isSegmented, requestOf } from './options.js';
import { planSort } from './plan.js';
import { selfCheck } from './ranking.js';
import { digitShifts } from './sorting.js';
import { sortTrials } from './trials.js';
import { defaultTuning, PARAMETERS, tuningProblem } from './tuning.js';
import type { Sorter, SorterOptions, Tuning, TuningOptions } from './types.js';

export const KERNEL_HASH: string = SORT_SHADERS.hash;

export const itemsOf = ({ values }: SortRequest): string => (values === 'none' ? 'keys' : 'pairs');

/** The tile that suits the adaptive sort is a poor one for the passes of narrow keys, or of a few bits. */
function covers({ keyBits, values, operation, variant, tuning }: Entry, request: SortRequest): boolean {
  if (request.narrow) return operation === 'narrow' && variant === itemsOf(request);
  const adaptive = tuning.algorithm === 'adaptive' && request.maxCount >= Number(tuning.adaptiveFrom);
  return (
    keyBits === keyBytes(request.keyType) * 8 &&
    values === (request.values !== 'none') &&
    !(adaptive && digitShifts(request).length < FEWEST_DIGITS)
  );
}

export const SORT: Operation<SortRequest, Tuning> = {
  noun: 'sorter',
  hash: KERNEL_HASH,
  parameters: PARAMETERS,
  defaultTuning,
  tuningProblem,
  inForce: widenFinish,
  covers,
  plan: planSort,
  trials: sortTrials,
  async subgroupFault(backend) {
    const { ranking, reason } = await selfCheck(backend);
    return ranking === 'barrier' ? reason : undefined;
  },
  remedies: { values: "values: 'u32' or 'indices'", segments: 'maxSegments', segmentCount: 'maxSegments' },
};

export async function createSorterOn<Buffer extends DeviceBuffer, Encoder, Queries extends QuerySet>(
  backend: RunnerBackend<Buffer, Encoder, Queries>,
  options: SorterOptions,
): Promise<Sorter<Buffer, Encoder, Queries>> {
  const request = requestOf(options);
  checkWhole(options.maxCount, 'maxCount', 'INVALID_OPTION');
  const start = options.quickStart ? startQuickly(interimSort) : undefined;
  if (!isSegmented(options)) return createRunner(SORT, backend, request, options, start);
  // Only a program that sorts rows or segments loads their kernels.
  const { createSegmentedSorter } = await import('../segments/index.js');
  return createSegmentedSorter(backend, options);
}

export function maxPlanCount(request: SortRequest, tuning: Tuning, limits: Limits): number {
  return largestPlanned(SORT, request, tuning, limits);
}

export function resolveTuning(
  backend: Pick<RunnerBackend, 'profiles'>,
  request: SortRequest,
  limits: Limits,
  options?: TuningOptions,
) {
  return tuningFor(SORT, backend, request, limits, options);
}
