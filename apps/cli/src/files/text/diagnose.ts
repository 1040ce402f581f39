import { type Decimal, parseNumber } from './numbers.js';

const MISSING = /^(?:""|<?n\/?a>?|null|none|nil|undefined|missing|[-–—?.]+|#(?:n\/a|[a-z/0]+[!?])|#{3,})$/i;

const CODE_FENCE = /^(?:```|~~~)/;

/** Whether a first line is a column's name, and not a number with a slip in it, such as `12x` or `l00`. */
export function looksLikeHeader(cell: string): boolean {
  if (MISSING.test(cell) || CODE_FENCE.test(cell)) return false;
  const digitsAndLookalikes = /^[\d\s.,+\-OoIl]+$/.test(cell) && /\d/.test(cell);
  const strayLetter = /^\p{L}[-+]?\d{3,}$|^\D{1,4}\d+(?:[.,]\d+)+$/u.test(cell);
  return (
    /^[^\p{L}\p{N}]*[\p{L}\ufffd]/u.test(cell) && !/^[-+.]/.test(cell) && !digitsAndLookalikes && !strayLetter
  );
}

/** A remark above the numbers, as `numpy.savetxt` writes its header, or Excel's `sep=;`. */
export function isComment(cell: string): boolean {
  return /^(?:#|sep=.?$)/.test(cell) && !MISSING.test(cell);
}

/** Why `cell` was not read as a number, and what to do. It follows the cell in a sentence. */
export function whyNotANumber(cell: string, decimal?: Decimal): string {
  const point = parseNumber(cell, 'point');
  const comma = parseNumber(cell, 'comma');
  if (decimal && (point || comma))
    return `is not a number with a decimal ${decimal}. Correct it, or change --decimal.`;
  if (point || comma) {
    const fixes = [
      point && `--decimal point if it means ${point.integer ?? point.value}`,
      comma && `--decimal comma if it means ${comma.integer ?? comma.value}`,
    ];
    return `is ambiguous. Add ${fixes.filter(Boolean).join(', or ')}. If these are columns, keep only one.`;
  }
  if (MISSING.test(cell)) return 'marks a missing value. Write nan, which sorts last, or remove the line.';
  if (CODE_FENCE.test(cell)) return 'is a Markdown code fence. Remove it, above and below the numbers.';
  if (isComment(cell)) return 'is a comment, which has no place among sorted numbers. Move it to the top.';
  const accounted = /^\((.+)\)$|^(.+)-$/.exec(cell)?.slice(1).join('');
  if (accounted && /^[\d.,]+$/.test(accounted)) return `has its sign as in accounts. Write -${accounted}.`;
  const columns = cell.split(/[\s,;|"]+/).filter(Boolean);
  if (columns.length > 1 && columns.some((column) => parseNumber(column))) {
    return 'holds more than a number. Put one number, and nothing else, on each line.';
  }
  return 'is not a number. Write it as in 12, -0.5, 1e3, nan or inf.';
}
