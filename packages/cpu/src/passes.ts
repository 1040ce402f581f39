// The hot loops. They see Int32Arrays alone, so that engines keep them monomorphic and on 32-bit integers.

/** Keys as little-endian words, and a word for each key to move with it. `values` is empty if there are none. */
export interface Items {
  readonly words: Int32Array;
  readonly values: Int32Array;
}

/** Three digits cover a word, and their counters still fit the first-level cache. */
export const DIGIT_BITS = 11;
export const DIGITS_PER_WORD = 3;
export const RADIX = 1 << DIGIT_BITS;

/** Counts, in one sweep, the three digits of `(word >>> shift) & mask` for word `word` of every key. */
export function countDigits(
  words: Int32Array,
  stride: number,
  word: number,
  shift: number,
  mask: number,
  counts: Uint32Array,
): void {
  counts.fill(0);
  for (let at = word; at < words.length; at += stride) {
    const field = (words[at] >>> shift) & mask;
    counts[field & (RADIX - 1)]++;
    counts[RADIX + ((field >>> DIGIT_BITS) & (RADIX - 1))]++;
    counts[2 * RADIX + (field >>> (2 * DIGIT_BITS))]++;
  }
}

/** Turns counts into starts. Visiting digits in the order `digit ^ flip` gives signs and descent for free. */
export function scanCounts(counts: Uint32Array, mask: number, flip: number): void {
  for (let rank = 0, start = 0; rank <= mask; rank++) {
    const count = counts[rank ^ flip];
    counts[rank ^ flip] = start;
    start += count;
  }
}

export function scatter32(from: Items, to: Items, starts: Uint32Array, shift: number, mask: number): void {
  const { words, values } = from;
  const { words: toWords, values: toValues } = to;
  const paired = values.length > 0;
  for (let i = 0; i < words.length; i++) {
    const key = words[i];
    const place = starts[(key >>> shift) & mask]++;
    toWords[place] = key;
    if (paired) toValues[place] = values[i];
  }
}

export function scatter64(
  from: Items,
  to: Items,
  starts: Uint32Array,
  shift: number,
  mask: number,
  word: number,
): void {
  const { words, values } = from;
  const { words: toWords, values: toValues } = to;
  const paired = values.length > 0;
  for (let i = 0, at = 0; at < words.length; i++, at += 2) {
    const place = starts[(words[at + word] >>> shift) & mask]++;
    toWords[2 * place] = words[at];
    toWords[2 * place + 1] = words[at + 1];
    if (paired) toValues[place] = values[i];
  }
}
