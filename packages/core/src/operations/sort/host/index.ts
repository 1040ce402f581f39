import type { Backend } from '../../../backend.js';
import { refuse } from '../../../checks.js';
import type { AnyKeyArray, SortRequest } from '../../../keys.js';
import { isNarrow, narrowInto } from '../../narrow/host.js';
import { sortDivided } from '../../segments/host.js';
import { divisionOf } from '../../segments/options.js';
import type { ArgsortOptions, SortOptions } from '../types.js';
import { checkHostArrays } from './checks.js';
import { allocate, enqueue, wordsOf } from './memory.js';
import type { Columns } from './merge.js';
import { checkLength, type Input, laterWordsOf, sortColumns } from './sort.js';

function sortOf(backend: Backend, request: SortRequest, given: ArgsortOptions) {
  const options = { ...given };
  const division = divisionOf(request.maxCount, options);
  return (input: Input, output: Columns): Promise<void> =>
    division
      ? sortDivided(backend, request, options, input, output, division)
      : sortColumns(backend, request, options, input, output);
}

export async function sortOn(backend: Backend, keys: AnyKeyArray, options: SortOptions = {}): Promise<void> {
  const request = checkHostArrays(keys, options);
  const [sort, words] = [sortOf(backend, request, options), laterWordsOf(keys, request)];
  const values = options.values && wordsOf(options.values);
  const count = request.maxCount;
  await enqueue(backend, async () => {
    const columns = { keys: words(), values };
    if (!isNarrow(keys) || !count) return sort(columns, columns);
    // The values are copied too, so that they move only if their keys do.
    checkLength(values, count);
    if (values) {
      columns.values = allocate(count);
      columns.values.set(values);
    }
    await sort(columns, columns);
    for (const array of [keys, values]) checkLength(array, count);
    narrowInto(keys, columns.keys, request);
    if (columns.values) values?.set(columns.values);
  });
}

export async function argsortOn(
  backend: Backend,
  keys: AnyKeyArray,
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
  const [sort, words] = [sortOf(backend, request, options), laterWordsOf(keys, request)];
  await enqueue(backend, () => sort({ keys: words() }, { values: indices }));
  return indices;
}
