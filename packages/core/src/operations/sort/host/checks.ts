import { checkChoice, checkOptionNames, classOf, refuse, show } from '../../../checks.js';
import type { AnyKeyArray, KeyType, NarrowKeyType, SortRequest } from '../../../keys.js';
import type { HostFormat } from '../../narrow/host.js';
import { requestOf, SHARED_OPTIONS } from '../options.js';
import type { SortOptions } from '../types.js';

/** The key types that each array may hold, its own first. 8-bit keys are checked as shorter 16-bit ones. */
const TYPES: Readonly<Record<string, readonly (KeyType | NarrowKeyType)[]>> = {
  Uint8Array: ['u16'],
  Uint8ClampedArray: ['u16'],
  Int8Array: ['i16'],
  Uint16Array: ['u16', 'f16', 'bf16'],
  Int16Array: ['i16'],
  Float16Array: ['f16'],
  Uint32Array: ['u32'],
  Int32Array: ['i32'],
  Float32Array: ['f32'],
  BigUint64Array: ['u64'],
  BigInt64Array: ['i64'],
  Float64Array: ['f64'],
};

function checkArray(array: unknown, name: string, allowed: readonly string[]): void {
  if (!ArrayBuffer.isView(array) || !allowed.includes(classOf(array))) {
    refuse('INVALID_ARGUMENT', `${name} is ${show(array)}; pass one of ${allowed.join(', ')}`);
  }
  try {
    (array as AnyKeyArray).at(0);
  } catch {
    refuse('INVALID_ARGUMENT', `The memory of ${name} was transferred or has shrunk; pass a live array`);
  }
}

function keyTypeOf(keys: AnyKeyArray, { keyType }: SortOptions): KeyType | NarrowKeyType {
  const types = TYPES[classOf(keys)];
  if (keyType === undefined) return types[0];
  if (keys.BYTES_PER_ELEMENT > 1) return checkChoice(keyType, `keyType, for this ${classOf(keys)},`, types);
  return refuse('INVALID_OPTION', `keyType is ${show(keyType)}; leave it out for 8-bit keys`);
}

/** Checks the arguments of `sort` or `argsort`. `maxCount` of the result is the number of keys, and narrow ones count as widened. */
export function checkHostArrays(
  keys: AnyKeyArray,
  options: SortOptions = {},
  call: 'sort' | 'argsort' = 'sort',
): SortRequest & HostFormat {
  checkArray(keys, 'keys', Object.keys(TYPES));
  checkOptionNames(options, call === 'sort' ? ['values', ...SHARED_OPTIONS] : SHARED_OPTIONS);
  const { values, order, bits } = options;
  if (values !== undefined) {
    checkArray(values, 'values', ['Uint32Array', 'Int32Array', 'Float32Array']);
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
  const own = {
    keyType: keyTypeOf(keys, options),
    maxCount: keys.length,
    values: mode,
    order,
    bits,
  } as const;
  const { narrow: _, ...request } = requestOf(own, 8 * keys.BYTES_PER_ELEMENT);
  return { ...request, isF16: own.keyType === 'f16' };
}
