import { checkChoice, checkObject, checkOptionNames, checkWhole, classOf, refuse } from '../../checks.js';
import {
  type AnyKeyArray,
  type KeyType,
  keyBytes,
  type Narrow,
  type Order,
  type SortRequest,
} from '../../keys.js';
import { type HostFormat, isNarrow, narrowInto } from '../narrow/host.js';
import { checkRowLength, checkWholeRows } from '../segments/options.js';
import { checkHostArrays } from '../sort/host/checks.js';
import type { TopKOptions, TopKResult } from './types.js';

export interface TopKRequest {
  readonly keyType: KeyType;
  readonly narrow?: Narrow;
  readonly maxCount: number;
  readonly k: number;
  readonly rowLength?: number;
  readonly order: Order;
}

export const TOP_K_OPTIONS = ['keyType', 'k', 'rowLength', 'order'];

export function checkK(k: number, length: number, name: string): void {
  if (k > length) refuse('INVALID_OPTION', `k is ${k}, and ${name} is ${length}; take at most that many`);
}

/** `countName` says what `maxCount` is to the caller. */
export function topKRequestOf(
  format: Pick<TopKRequest, 'keyType' | 'narrow'>,
  maxCount: number,
  options: TopKOptions,
  countName: string,
): TopKRequest {
  const { rowLength, order = 'descending' } = options;
  const k = checkWhole(options.k, 'k', 'INVALID_OPTION');
  if (rowLength === undefined) checkK(k, maxCount, countName);
  else checkK(k, checkRowLength(rowLength), 'rowLength');
  return {
    ...format,
    maxCount,
    k,
    rowLength,
    order: checkChoice(order, 'order', ['ascending', 'descending']),
  };
}

/** Checks the arguments of `topK`. `maxCount` of the result is the number of keys. */
export function checkTopK(keys: AnyKeyArray, options: TopKOptions): TopKRequest & HostFormat {
  checkObject(options, 'options');
  const { keyType, maxCount, isF16 } = checkHostArrays(keys, { keyType: options.keyType });
  checkOptionNames(options, [...TOP_K_OPTIONS, 'profile', 'tuning']);
  const request = topKRequestOf({ keyType }, maxCount, options, 'the number of keys');
  const length = request.rowLength ?? maxCount;
  if (request.rowLength) checkWholeRows(maxCount, length);
  if (length > 2 ** 32) {
    refuse(
      'COUNT_TOO_LARGE',
      `A row has ${length} keys, and 32-bit indices allow ${2 ** 32}; use shorter rows`,
    );
  }
  return { ...request, isF16 };
}

export function mostRows({ maxCount, rowLength }: TopKRequest): number {
  return rowLength ? Math.floor(maxCount / rowLength) : 1;
}

/** The sort of the selected keys, with their positions as values. Narrow keys have been widened by then. */
export function lastSortOf(request: TopKRequest): SortRequest & { readonly rowLength?: number } {
  const { keyType, maxCount, k, rowLength, order } = request;
  return {
    keyType,
    maxCount: Math.max(1, Math.min(maxCount, k * mostRows(request))),
    values: 'u32',
    order,
    bits: [request.narrow ? 16 : 0, 8 * keyBytes(keyType)],
    rowLength: rowLength && k,
  };
}

/** Makes the selected words into keys like the `input`. Both arrays fill their buffers. */
export function topKResult<Keys extends AnyKeyArray>(
  input: Keys,
  format: HostFormat,
  words: ArrayBuffer,
  positions: ArrayBuffer,
): TopKResult<Keys> {
  // Not the input's constructor, which may be a subclass or of another realm.
  const Type = Reflect.get(globalThis, classOf(input));
  const indices = new Uint32Array(positions);
  if (!isNarrow(input)) return { keys: new Type(words), indices };
  const keys = new Type(indices.length);
  narrowInto(keys, new Uint32Array(words), format);
  return { keys, indices };
}
