import type { DeviceBuffer, QuerySet, RunnerBackend } from '../../backend.js';
import { checkWhole } from '../../checks.js';
import type { Limits } from '../../device.js';
import { SORT_SHADERS } from '../../generated/shaders.js';
import { keyBytes, type SortRequest } from '../../keys.js';
import type { Operation } from '../../operation.js';
import { tuningFor } from '../../profile/resolve.js';
import { largestPlanned } from '../../run/prepare.js';
import { createRunner } from '../../run/runner.js';
import { startQuickly } from '../../run/start.js';
import { widenFinish } from './adaptive.js';
import { interimSort } from './interim.js';
import { isSegmented, requestOf } from './options.js';
import { planSort } from './plan.js';
import { selfCheck } from './ranking.js';
import { sortTrials } from './trials.js';
import { defaultTuning, PARAMETERS, tuningProblem } from './tuning.js';
import type { Sorter, SorterOptions, Tuning, TuningOptions } from './types.js';

export const KERNEL_HASH: string = SORT_SHADERS.hash;

export const itemsOf = ({ values }: SortRequest): string => (values === 'none' ? 'keys' : 'pairs');

export const SORT: Operation<SortRequest, Tuning> = {
  noun: 'sorter',
  hash: KERNEL_HASH,
  parameters: PARAMETERS,
  defaultTuning,
  tuningProblem,
  inForce: widenFinish,
  // The tile that suits the adaptive sort of 32-bit keys is a poor one for the passes of narrow keys.
  covers: ({ keyBits, values, operation, variant }, request) =>
    request.narrow
      ? operation === 'narrow' && variant === itemsOf(request)
      : keyBits === keyBytes(request.keyType) * 8 && values === (request.values !== 'none'),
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
