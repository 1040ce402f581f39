import type { DeviceBuffer, QuerySet, RunnerBackend } from '../../backend.js';
import { refuse } from '../../checks.js';
import { TOPK_SHADERS } from '../../generated/shaders.js';
import { keyBytes, keyFormatOf } from '../../keys.js';
import { type NamedOperation, named } from '../../operation.js';
import { checkCreateOptions, createRunner } from '../../run/runner.js';
import { parameterProblem, threshold } from '../../tuning.js';
import { SEGMENTED_SORT } from '../segments/index.js';
import { checkRowFits, checkWholeRows } from '../segments/options.js';
import { SORT } from '../sort/index.js';
import { checkK, lastSortOf, TOP_K_OPTIONS, type TopKRequest, topKRequestOf } from './options.js';
import { planTopK } from './plan.js';
import { selectionTrial } from './trials.js';
import type { Selector, SelectorOptions, TopKTuning } from './types.js';

const sortOf = ({ rowLength }: TopKRequest) => (rowLength ? SEGMENTED_SORT : SORT);
const variantOf = ({ keyType, rowLength }: TopKRequest) =>
  `${8 * keyBytes(keyType)}-bit ${rowLength ? 'rows' : 'keys'}`;

const parameters = {
  ...SORT.parameters,
  groupsFrom: threshold('from', 2 ** 15, 2 ** 17, 2 ** 19, 2 ** 21),
  selectUpTo: threshold('upTo', 2 ** 11, 2 ** 12, 2 ** 13, 2 ** 14),
};

export const TOP_K: NamedOperation<TopKRequest, TopKTuning> = {
  noun: 'selector',
  ...named(TOPK_SHADERS, variantOf, 'top-k'),
  parameters,
  defaultTuning: (request, limits, own) => ({
    ...sortOf(request).defaultTuning(lastSortOf(request), limits, own),
    groupsFrom: 2 ** 19,
    selectUpTo: 2 ** 14,
  }),
  tuningProblem(tuning, limits) {
    const { groupsFrom, selectUpTo, ...sorts } = tuning;
    return parameterProblem(parameters, tuning, limits) ?? SORT.tuningProblem(sorts, limits);
  },
  plan: planTopK,
  *trials(request, tuning, limits) {
    yield selectionTrial(request, tuning, limits);
    // A call with no outputKeys has nothing to pack.
    if (request.narrow) yield selectionTrial(request, tuning, limits, false);
    const [operation, sort] = [sortOf(request), lastSortOf(request)];
    yield* operation.trials(sort, operation.inForce?.(sort, tuning, limits) ?? tuning, limits);
  },
  subgroupFault: SORT.subgroupFault,
  numbersOf({ k, rowLength }, call, count) {
    if (call.outputKeys === undefined && call.outputIndices === undefined) {
      refuse('INVALID_ARGUMENT', 'The call has no output; pass outputKeys, outputIndices or both');
    }
    if (call.count) return {};
    if (rowLength) checkWholeRows(count, rowLength);
    else checkK(k, count, 'count');
    return {};
  },
};

export async function createTopKOn<Buffer extends DeviceBuffer, Encoder, Queries extends QuerySet>(
  backend: RunnerBackend<Buffer, Encoder, Queries>,
  options: SelectorOptions,
): Promise<Selector<Buffer, Encoder, Queries>> {
  const maxCount = checkCreateOptions(options, ...TOP_K_OPTIONS);
  const request = topKRequestOf(keyFormatOf(options.keyType), maxCount, options, 'maxCount');
  if (request.rowLength) checkRowFits(request.rowLength, maxCount);
  return createRunner(TOP_K, backend, request, options);
}
