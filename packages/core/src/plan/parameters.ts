import type { SortRequest } from '../keys.js';
import { keyBytes } from '../keys.js';

/** The words that every dispatch passes to its kernel, in order. One that is not given is 0. */
export const PARAMETER_NAMES = [
  'count',
  // Where in the state the GPU wrote the count, or NO_JOB. That job's shift and generate add to these.
  'job',
  'shift',
  'generate',
  // XOR, then AND, turns a key into an unsigned number that ascends.
  'flipLow',
  'flipHigh',
  'maskLow',
  'maskHigh',
  'tile',
  'chunkTiles',
  // The first word of the tile rows, of the sample, or of the count.
  'base',
  'survey',
  'stride',
  'counterBits',
  'prefixPasses',
  // The least count worth adapting to, the most samples in a bucket, or the most keys in one.
  'threshold',
  'rangeStride',
  // A 0 that compilers cannot see through.
  'zero',
] as const;

/** Even, because Vulkan's 8-byte buffer addresses follow. */
export const PARAMETER_WORDS = 2 * Math.ceil(PARAMETER_NAMES.length / 2);

export type Parameters = { readonly [name in (typeof PARAMETER_NAMES)[number]]?: number };

export function packParameters(parameters: Parameters): Uint32Array {
  return Uint32Array.from({ length: PARAMETER_WORDS }, (_, i) => parameters[PARAMETER_NAMES[i]] ?? 0);
}

export function keyOrder({ keyType, order, bits }: SortRequest): Parameters {
  const reverse = order === 'descending' ? -1 : 0;
  const top = reverse ^ (keyType[0] === 'u' ? 0 : 1 << 31);
  const below = (bit: number): number => 2 ** Math.min(Math.max(bit, 0), 32) - 1;
  const mask = (first: number): number => below(bits[1] - first) - below(bits[0] - first);
  return {
    flipLow: keyBytes(keyType) === 8 ? reverse : top,
    flipHigh: top,
    maskLow: mask(0),
    maskHigh: mask(32),
  };
}

/** The shift of each pass, from the lowest. No digit straddles the two words of a key. */
export function digitShifts({ bits }: SortRequest): number[] {
  const shifts: number[] = [];
  for (let shift = bits[0]; shift < bits[1]; shift = Math.min(shift + 8, shift < 32 ? 32 : 64)) {
    shifts.push(shift);
  }
  return shifts;
}
