/** Scrambles a 32-bit word. It is a bijection, so different words stay different. */
export function scramble(word: number): number {
  let x = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return x ^ (x >>> 16);
}

/** Word `index` of a seeded stream. With no state, any part of a huge input can be made alone. */
export function randomWord(stream: number, index: number): number {
  const word = scramble(Math.imul(index, 0x9e3779b1) + stream);
  // The index enters twice, or a stream would never repeat a word as random keys do.
  return scramble(word + index);
}

export const QUANTILE_BITS = 14;
const STEPS = 2 ** QUANTILE_BITS;

/**
 * The standard normal distribution's quantiles, at equal steps of probability. Interpolating them is
 * several times faster than a logarithm and a cosine for each key.
 */
export function normalQuantiles(): Float64Array {
  const quantiles = new Float64Array(STEPS + 1);
  const density = (x: number): number => Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI);
  let x = 0;
  for (let i = 1; i <= STEPS / 2; i++) {
    // The midpoint rule on dx/dp = 1 / density.
    x += 1 / STEPS / density(x + 0.5 / STEPS / density(x));
    quantiles[STEPS / 2 + i] = x;
    quantiles[STEPS / 2 - i] = -x;
  }
  return quantiles;
}

/** A word as a share of all words, from 0 to below 1. */
export const fraction = (word: number): number => (word >>> 0) / 2 ** 32;

/** The value at this share of the way through `scale`, which is as long as the quantiles. */
export function along(scale: Float64Array, share: number): number {
  const place = share * STEPS;
  const step = place | 0;
  return scale[step] + (scale[step + 1] - scale[step]) * (place - step);
}
