import { VrdxError, type VrdxErrorCode } from '../errors.js';
import { KEY_TYPES, keyBytes, type SortRequest } from '../keys.js';
import type { SorterOptions } from '../sorter-types.js';

export type RequestOptions = Omit<SorterOptions, 'maxCount'> & { readonly maxCount?: number };

export function refuse(code: VrdxErrorCode, message: string): never {
  throw new VrdxError(code, `${message}.`);
}

/** The class name that `Object.prototype.toString` reports, which holds across realms. */
export function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** A value for a message. Never long, and never throws. */
export function show(value: unknown): string {
  if (typeof value === 'string') return `'${value.slice(0, 40)}'`;
  if (typeof value === 'bigint') return `${value}n`;
  return Object(value) === value ? `of type ${classOf(value)}` : String(value);
}

export function checkWhole(value: unknown, name: string, code: VrdxErrorCode = 'INVALID_ARGUMENT'): number {
  if (Number.isInteger(value) && (value as number) >= 0) return value as number;
  return refuse(code, `${name} is ${show(value)}; use a whole number, 0 or more`);
}

export function checkObject(value: unknown, name: string): void {
  if (classOf(value) !== 'Object') refuse('INVALID_OPTION', `${name} is ${show(value)}; pass an object`);
}

/** A misspelt option would otherwise sort in silence, and not as the caller meant. */
export function checkOptionNames(options: object, known: readonly string[]): void {
  checkObject(options, 'options');
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined && !known.includes(name)) {
      refuse('INVALID_OPTION', `There is no option ${show(name)} here; use ${known.join(', ')}`);
    }
  }
}

export const SHARED_OPTIONS = ['order', 'bits', 'profile', 'tuning'];

function checkChoice<T extends string>(value: T, name: string, choices: readonly T[]): T {
  if (choices.includes(value)) return value;
  return refuse('INVALID_OPTION', `${name} is ${show(value)}; use ${choices.map(show).join(', ')}`);
}

/** Checks a sorter's options, and fills in their defaults. */
export function requestOf(options: RequestOptions): SortRequest {
  checkOptionNames(options, ['keyType', 'maxCount', 'values', 'scratch', ...SHARED_OPTIONS]);
  const { keyType, maxCount = 1, values = 'none', order = 'ascending', scratch = 'own', bits } = options;
  const width = 8 * keyBytes(checkChoice(keyType, 'keyType', KEY_TYPES));
  checkChoice(values, 'values', ['none', 'u32', 'indices']);
  checkChoice(order, 'order', ['ascending', 'descending']);
  checkChoice(scratch, 'scratch', ['own', 'caller']);
  checkWhole(maxCount, 'maxCount', 'INVALID_OPTION');
  if (bits === undefined) return { keyType, maxCount, values, order, bits: [0, width] };

  if (keyType[0] !== 'u') refuse('INVALID_OPTION', `bits needs unsigned keys, and these are ${keyType}`);
  const pair = Array.isArray(bits) && bits.length === 2;
  if (!pair || !bits.every(Number.isInteger) || !(bits[0] >= 0 && bits[0] < bits[1] && bits[1] <= width)) {
    refuse(
      'INVALID_OPTION',
      `bits is ${pair ? `[${bits.map(show).join(', ')}]` : show(bits)}; use [start, end] with 0 <= start < end <= ${width}`,
    );
  }
  return { keyType, maxCount, values, order, bits: [bits[0], bits[1]] };
}
