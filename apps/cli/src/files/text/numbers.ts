export type Decimal = 'point' | 'comma';

const PLAIN = /^[-+]?(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([-+]?\d+))?$/i;
const GROUPED = {
  point:
    /^[-+]?(?:(?:[1-9]\d{0,2}(?:[,'’\p{Zs}]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|\d*)(?:\.\d*)?)(?:e[-+]?\d+)?$/iu,
  comma: /^[-+]?(?:[1-9]\d{0,2}(?:[.'’\p{Zs}]\d{3})+|\d*)(?:,\d*)?(?:e[-+]?\d+)?$/iu,
};
const INTEGER = /^-?[1-9]\d{0,19}$/;
const [SMALLEST_INTEGER, LARGEST_INTEGER] = [-(2n ** 63n), 2n ** 64n - 1n];
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
const [TAB, SPACE, MINUS, ZERO] = [...'\t -0'].map((character) => character.charCodeAt(0));

function isBlank(code: number): boolean {
  return code === SPACE || code === TAB;
}

/**
 * The common case with no allocation: a sign, at most 15 digits and a decimal mark. Both sides of the
 * division are then exact, so it rounds as `Number` does. Gives NaN for every other line.
 */
export function parseShort(text: string, from: number, to: number, mark: number): number {
  let at = from;
  let end = to;
  while (at < end && isBlank(text.charCodeAt(at))) at++;
  while (at < end && isBlank(text.charCodeAt(end - 1))) end--;
  const negative = text.charCodeAt(at) === MINUS;
  if (negative) at++;
  const start = at;
  let digits = 0;
  let markAt = -1;
  for (; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) digits = digits * 10 + (code - ZERO);
    else if (code === mark && markAt < 0) markAt = at;
    else return Number.NaN;
  }
  const length = end - start - (markAt < 0 ? 0 : 1);
  if (length < 1 || length >= POWERS_OF_TEN.length) return Number.NaN;
  const magnitude = markAt < 0 ? digits : digits / POWERS_OF_TEN[end - 1 - markAt];
  return negative ? -magnitude : magnitude;
}

/** The next most common case: a long number with a decimal point that is no integer. Gives NaN for the rest. */
export function parseFraction(line: string): number {
  // What `Number` takes beyond this grammar, such as `0x10` or a blank line, is never a fraction.
  const value = Number(line);
  return Number.isFinite(value) && !Number.isInteger(value) ? value : Number.NaN;
}

/** A line's one cell, without what spreadsheets and editors put around it: quotes, empty columns, spaces. */
export function cellOf(line: string): string {
  let end = line.length;
  while (end > 0 && /[\s,;\u200b\cZ]/.test(line[end - 1])) end--;
  const cell = line.slice(0, end).replace(/^[\s\u200b]+/, '');
  // Empty quotes stay: they are how pandas and Python's csv module tell a missing value from a blank line.
  return cell.length > 2 && cell.startsWith('"') && cell.endsWith('"') ? cell.slice(1, -1).trim() : cell;
}

export interface ParsedNumber {
  /** The nearest f64. */
  readonly value: number;
  /** The exact value of an integer that fits u64 or i64. */
  readonly integer?: bigint;
  /** Written out as an integer, so that no digit may change. */
  readonly exact?: boolean;
  /** Finite and not zero as written, yet infinite or zero as an f64. */
  readonly outOfRange?: boolean;
}

function parseWord(cell: string): ParsedNumber | undefined {
  if (/^[-+]?nan$/i.test(cell)) return { value: Number.NaN };
  if (/^[-+]?(?:inf|infinity|∞)$/i.test(cell)) return { value: cell[0] === '-' ? -Infinity : Infinity };
}

/** The value of `digits` times 10 to the `power`, if that is an integer. The caller has bounded its size. */
function integerOf(digits: string, power: number): bigint | undefined {
  if (power >= 0) return BigInt(digits + '0'.repeat(power));
  return /[1-9]/.test(digits.slice(power)) ? undefined : BigInt(digits.slice(0, power));
}

/** Keyboards for Chinese and Japanese type full-width digits, and word processors a minus sign of their own. */
function asAscii(cell: string): string {
  return cell.replace(/[\u2212\uff01-\uff5e]/g, (sign) => (sign === '\u2212' ? '-' : sign.normalize('NFKC')));
}

function withInteger(value: number, integer: bigint | undefined, exact: boolean): ParsedNumber | undefined {
  if (integer !== undefined && integer >= SMALLEST_INTEGER && integer <= LARGEST_INTEGER) {
    return { value, integer, exact };
  }
}

/** A line of digits alone that fits 64 bits, as long ids and timestamps are written. */
export function parseInteger(line: string): ParsedNumber | undefined {
  return INTEGER.test(line) ? withInteger(Number(line), BigInt(line), true) : undefined;
}

/** Separators between thousands are taken only when `decimal` says which mark is not one of them. */
export function parseNumber(cell: string, decimal?: Decimal): ParsedNumber | undefined {
  let text = asAscii(cell);
  if (decimal) {
    if (!GROUPED[decimal].test(text)) return parseWord(text);
    text = text.replace(decimal === 'point' ? /[^\d.e+-]/gi : /[^\d,e+-]/gi, '').replace(',', '.');
  }
  const match = PLAIN.exec(text);
  if (!match) return parseWord(text);
  const [, whole, fraction, exponent] = match;
  const digits = whole + (fraction ?? '');
  const value = Number(text);
  if (value === 0 && !/[1-9]/.test(digits)) return { value, integer: 0n };
  if (value === 0 || !Number.isFinite(value)) return { value, outOfRange: true };
  if (!Number.isInteger(value)) return { value };

  const power = Number(exponent ?? 0) - (fraction?.length ?? 0);
  const magnitude = Math.abs(value) <= 2 ** 64 ? integerOf(digits, power) : undefined;
  const integer = magnitude && (value < 0 ? -magnitude : magnitude);
  const exact = exponent === undefined;
  return withInteger(value, integer, exact) ?? { value, exact: exact && fraction === undefined };
}

/** The shortest text that reads back as the same f64. An integer of up to 64 bits keeps all its digits. */
export function formatFloat(value: number): string {
  if (Number.isNaN(value)) return 'nan';
  if (!Number.isFinite(value)) return value < 0 ? '-inf' : 'inf';
  if (Math.abs(value) < 2 ** 53) return Object.is(value, -0) ? '-0' : String(value);
  return value >= -(2 ** 63) && value < 2 ** 64 ? String(BigInt(value)) : value.toExponential();
}

/** Likewise for an f32, of which nine digits always suffice. */
export function formatFloat32(value: number): string {
  if (!Number.isFinite(value) || (Number.isInteger(value) && Math.abs(value) < 2 ** 63))
    return formatFloat(value);
  for (let precision = 6; ; precision++) {
    const short = Number(value.toPrecision(precision));
    if (Math.fround(short) === value) return formatFloat(short);
  }
}
