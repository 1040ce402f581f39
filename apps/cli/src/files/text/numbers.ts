import type { Decimal } from '../types.js';

const WORD = /^(?:-?|[-+]?nan|<?n\/?a>?|#n\/a|null|none|nat|\\n|[-+]?(inf|infinity|∞))$/i;
const SPELLINGS = {
  point:
    /^[-+]?(?=\.?\d)(?:\d*|[1-9]\d{0,2}(?:[,'’\p{Zs}]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?(?:e[-+]?\d{1,9})?$/iu,
  comma: /^[-+]?(?=,?\d)(?:\d*|[1-9]\d{0,2}(?:[.'’\p{Zs}]\d{3})+)(?:,\d*)?(?:e[-+]?\d{1,9})?$/iu,
};
const PLAIN = /^-?\d+(?:\.\d+)?(?:e[-+]?\d{1,9})?$/i;
/** Two numbers of this many digits never round to the same f64. */
export const SAFE_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: SAFE_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const [MINUS, POINT, ZERO] = Buffer.from('-.0');

/** The common case, quickly, or else NaN. Both sides of the division are exact. */
export function parseBytes(bytes: Buffer, start: number, end: number): number {
  const first = bytes[start] === MINUS ? start + 1 : start;
  let digits = 0;
  let point = -1;
  for (let at = first; at < end; at++) {
    if (bytes[at] >= ZERO && bytes[at] <= ZERO + 9) digits = digits * 10 + (bytes[at] - ZERO);
    else if (bytes[at] === POINT && point < 0) point = at;
    else return Number.NaN;
  }
  const length = end - first - (point < 0 ? 0 : 1);
  if (length < 1) return Number.NaN;
  if (length > SAFE_DIGITS) return Number(bytes.toString('latin1', start, end));
  return (first > start ? -digits : digits) / POWERS_OF_TEN[point < 0 ? 0 : end - 1 - point];
}

/** The cell as `Number` reads it, with every digit. A missing value is `NaN`. */
export function plainOf(cell: string, decimal: Decimal): string | undefined {
  if (decimal === 'point' && PLAIN.test(cell)) return cell;
  // East Asian keyboards type full-width digits, and word processors their own minus sign.
  const text = cell.replace(/[\uff01-\uff5e]/g, (sign) => sign.normalize('NFKC')).replace(/^[−–]/, '-');
  const word = WORD.exec(text);
  if (word) return word[1] ? `${text[0] === '-' ? '-' : ''}Infinity` : 'NaN';
  if (!SPELLINGS[decimal].test(text)) return;
  return text.replace(decimal === 'point' ? /[^\d.e+-]/gi : /[^\d,e+-]/gi, '').replace(',', '.');
}
