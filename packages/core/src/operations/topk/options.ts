import { checkChoice, checkOptionNames, checkWhole, refuse } from '../../checks.js';
import {
  KEY_ARRAYS,
  type KeyArray,
  type KeyType,
  keyBytes,
  type Order,
  type SortRequest,
} from '../../keys.js';
import { checkRowLength, checkWholeRows } from '../segments/options.js';
import { checkHostArrays } from '../sort/host/checks.js';
import type { TopKOptions, TopKResult } from './types.js';

export interface TopKRequest {
  readonly keyType: KeyType;
  readonly maxCount: number;
  readonly k: number;
  readonly rowLength?: number;
  readonly order: Order;
}

export const TOP_K_OPTIONS = ['k', 'rowLength', 'order'];

export function checkK(k: number, length: number, name: string): void {
  if (k > length) refuse('INVALID_OPTION', `k is ${k}, and ${name} is ${length}; take at most that many`);
}

/** `countName` says what `maxCount` is to the caller. */
export function topKRequestOf(
  keyType: KeyType,
  maxCount: number,
  options: TopKOptions,
  countName: string,
): TopKRequest {
  const { rowLength, order = 'descending' } = options;
  const k = checkWhole(options.k, 'k', 'INVALID_OPTION');
  if (rowLength === undefined) checkK(k, maxCount, countName);
  else checkK(k, checkRowLength(rowLength), 'rowLength');
  return { keyType, maxCount, k, rowLength, order: checkChoice(order, 'order', ['ascending', 'descending']) };
}

/** Checks the arguments of `topK`. `maxCount` of the result is the number of keys. */
export function checkTopK(keys: KeyArray, options: TopKOptions): TopKRequest {
  const { keyType, maxCount } = checkHostArrays(keys);
  checkOptionNames(options, [...TOP_K_OPTIONS, 'profile', 'tuning']);
  const request = topKRequestOf(keyType, maxCount, options, 'the number of keys');
  const length = request.rowLength ?? maxCount;
  if (request.rowLength) checkWholeRows(maxCount, length);
  if (length > 2 ** 32) {
    refuse(
      'COUNT_TOO_LARGE',
      `A row has ${length} keys, and 32-bit indices allow ${2 ** 32}; use shorter rows`,
    );
  }
  return request;
}

export function mostRows({ maxCount, rowLength }: TopKRequest): number {
  return rowLength ? Math.floor(maxCount / rowLength) : 1;
}

/** The sort of the selected keys, with their positions as values. */
export function lastSortOf(request: TopKRequest): SortRequest & { readonly rowLength?: number } {
  const { keyType, maxCount, k, rowLength, order } = request;
  return {
    keyType,
    maxCount: Math.max(1, Math.min(maxCount, k * mostRows(request))),
    values: 'u32',
    order,
    bits: [0, 8 * keyBytes(keyType)],
    rowLength: rowLength && k,
  };
}

/** Both arrays fill their buffers. */
export function topKResult<Keys extends KeyArray>(
  keyType: KeyType,
  keys: ArrayBuffer,
  indices: ArrayBuffer,
): TopKResult<Keys> {
  return { keys: new KEY_ARRAYS[keyType](keys) as Keys, indices: new Uint32Array(indices) };
}
