import type { Items } from './passes.js';

/** Moves NaNs to the end, keeping the order of both parts, and returns how many keys are not NaN. */
export function moveNaNsLast(items: Items, scratch: Items, stride: number): number {
  const { words, values } = items;
  const Floats = stride === 1 ? Float32Array : Float64Array;
  const floats = new Floats(words.buffer as ArrayBuffer, words.byteOffset, words.length / stride);
  let numbers = 0;
  let nans = 0;
  while (numbers < floats.length && !Number.isNaN(floats[numbers])) numbers++;
  for (let i = numbers; i < floats.length; i++) {
    const nan = Number.isNaN(floats[i]);
    const to = nan ? scratch : items;
    const place = nan ? nans++ : numbers++;
    // Words, not floats: storing a float may change a NaN's payload.
    for (let word = 0; word < stride; word++) to.words[place * stride + word] = words[i * stride + word];
    if (values.length > 0) to.values[place] = values[i];
  }
  words.set(scratch.words.subarray(0, nans * stride), numbers * stride);
  if (values.length > 0) values.set(scratch.values.subarray(0, nans), numbers);
  return numbers;
}

/** Inverts the magnitude of negative floats, after which they order as signed integers. It undoes itself. */
export function invertNegatives(words: Int32Array, stride: number): void {
  for (let top = stride - 1; top < words.length; top += stride) {
    const negative = words[top] >> 31;
    words[top] ^= negative >>> 1;
    if (stride === 2) words[top - 1] ^= negative;
  }
}
