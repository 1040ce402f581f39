import type { Backend } from '../../../backend.js';
import { refuse } from '../../../checks.js';
import type { KeyArray, SortRequest } from '../../../keys.js';
import { sortDivided } from '../../segments/host.js';
import { divisionOf } from '../../segments/options.js';
import type { ArgsortOptions, SortOptions } from '../types.js';
import { checkHostArrays } from './checks.js';
import { allocate, enqueue, wordsOf } from './memory.js';
import type { Columns } from './merge.js';
import { type Input, sortColumns } from './sort.js';

function enqueueSort(...job: [Backend, SortRequest, ArgsortOptions, Input, Columns]): Promise<void> {
  const [backend, request, options] = job;
  const division = divisionOf(request.maxCount, options);
  return enqueue(backend, () => (division ? sortDivided(...job, division) : sortColumns(...job)));
}

export async function sortOn(backend: Backend, keys: KeyArray, options: SortOptions = {}): Promise<void> {
  const request = checkHostArrays(keys, options);
  const columns = { keys: wordsOf(keys), values: options.values && wordsOf(options.values) };
  await enqueueSort(backend, request, { ...options }, columns, columns);
}

export async function argsortOn(
  backend: Backend,
  keys: KeyArray,
  options: ArgsortOptions = {},
): Promise<Uint32Array<ArrayBuffer>> {
  const request = checkHostArrays(keys, options, 'argsort');
  if (keys.length > 2 ** 32) {
    refuse(
      'COUNT_TOO_LARGE',
      `There are ${keys.length} keys, and 32-bit indices allow ${2 ** 32}; sort fewer`,
    );
  }
  const indices = allocate(keys.length);
  await enqueueSort(backend, request, { ...options }, { keys: wordsOf(keys) }, { values: indices });
  return indices;
}
