import { checkOptionNames, classOf, refuse, show } from '../../../checks.js';
import { KEY_ARRAYS, KEY_TYPES, type KeyArray, type KeyType, type SortRequest } from '../../../keys.js';
import { requestOf, SHARED_OPTIONS } from '../options.js';
import type { SortOptions } from '../types.js';

function typeOf(array: unknown, name: string, allowed: readonly KeyType[]): KeyType {
  const names = allowed.map((type) => KEY_ARRAYS[type].name);
  const type = ArrayBuffer.isView(array) && allowed[names.indexOf(classOf(array))];
  if (!type) refuse('INVALID_ARGUMENT', `${name} is ${show(array)}; pass one of ${names.join(', ')}`);
  try {
    (array as KeyArray).at(0);
  } catch {
    refuse('INVALID_ARGUMENT', `The memory of ${name} was transferred or has shrunk; pass a live array`);
  }
  return type;
}

/** Checks the arguments of `sort` or `argsort`. `maxCount` of the result is the number of keys. */
export function checkHostArrays(
  keys: KeyArray,
  options: SortOptions = {},
  call: 'sort' | 'argsort' = 'sort',
): SortRequest {
  const keyType = typeOf(keys, 'keys', KEY_TYPES);
  checkOptionNames(options, call === 'sort' ? ['values', ...SHARED_OPTIONS] : SHARED_OPTIONS);
  const { values, order, bits } = options;
  if (values !== undefined) {
    typeOf(values, 'values', ['u32', 'i32', 'f32']);
    if (values.length !== keys.length) {
      refuse(
        'LENGTH_MISMATCH',
        `There are ${keys.length} keys and ${values.length} values; pass as many of each`,
      );
    }
    if (
      values.buffer === keys.buffer &&
      values.byteOffset < keys.byteOffset + keys.byteLength &&
      keys.byteOffset < values.byteOffset + values.byteLength
    ) {
      refuse('OVERLAPPING_BUFFERS', 'keys and values share bytes; pass a copy of one of them');
    }
  }
  const mode = call === 'argsort' ? 'indices' : values ? 'u32' : 'none';
  return requestOf({ keyType, maxCount: keys.length, values: mode, order, bits });
}
