import { quote } from '../input.js';
import { isComment, looksLikeHeader, whyNotANumber } from './diagnose.js';
import { encodeBytes } from './lines.js';
import { type Decimal, parseNumber } from './numbers.js';

/** The lines above the numbers: comments, and one name for the column. */
export class Header {
  /** As strings of bytes. */
  readonly lines: string[] = [];
  #name?: string;

  /** Keeps the line if it belongs to a header. */
  take(bytes: string, cell: string): boolean {
    if (isComment(cell)) {
      this.lines.push(bytes);
      return true;
    }
    if (this.#name !== undefined || !looksLikeHeader(cell)) return false;
    this.#name = cell;
    // The numbers lose their quotes and empty columns, so their name does too, where that cannot change it.
    this.lines.push(/[",;\t\ufffd]/.test(cell) ? bytes : encodeBytes(cell));
    return true;
  }

  /** As `whyNotANumber`, for a line with no number above it. */
  whyNotTaken(cell: string, line: number, decimal?: Decimal): string {
    const why = whyNotANumber(cell, decimal);
    if (parseNumber(cell, 'point') || parseNumber(cell, 'comma')) return why;
    const option = `add --header-lines ${line}.`;
    if (this.#name === undefined || !looksLikeHeader(cell) || /\d/.test(cell)) {
      return `${why} If it is a header, ${option}`;
    }
    return `is a second line of text, below ${quote(this.#name)}. If both are the header, ${option}`;
  }
}
