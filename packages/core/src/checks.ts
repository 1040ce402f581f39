import { VrdxError, type VrdxErrorCode } from './errors.js';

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

export function checkWithin(
  value: unknown,
  name: string,
  least: number,
  most: number,
  code: VrdxErrorCode = 'INVALID_OPTION',
): number {
  if (Number.isInteger(value) && (value as number) >= least && (value as number) <= most)
    return value as number;
  return refuse(code, `${name} is ${show(value)}; use a whole number from ${least} to ${most}`);
}

/** A range of a key's bits, end exclusive. By default, all `width` of them. */
export function checkBits(width: number, bits: readonly [number, number] = [0, width]): [number, number] {
  const pair = Array.isArray(bits) && bits.length === 2;
  if (!pair || !bits.every(Number.isInteger) || !(bits[0] >= 0 && bits[0] < bits[1] && bits[1] <= width)) {
    refuse(
      'INVALID_OPTION',
      `bits is ${pair ? `[${bits.map(show).join(', ')}]` : show(bits)}; use [start, end] with 0 <= start < end <= ${width}`,
    );
  }
  return [bits[0], bits[1]];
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

export function checkChoice<T extends string | boolean>(value: T, name: string, choices: readonly T[]): T {
  if (choices.includes(value)) return value;
  return refuse('INVALID_OPTION', `${name} is ${show(value)}; use ${choices.map(show).join(', ')}`);
}
