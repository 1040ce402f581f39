import type { Limits } from '../../device.js';
import { keyBytes, keyOrder, type SortRequest } from '../../keys.js';
import type { Trial } from '../../operation.js';
import { noise } from '../../run/self-check.js';
import { NEVER } from '../../tuning.js';
import { digitBitsOf } from './adaptive.js';
import { plainPart, planSort } from './plan.js';
import { finishCapacity, isSpineless, tileSize } from './shapes.js';
import type { Tuning } from './types.js';

/** Passes alone, whatever the count. */
export const PASSES = { algorithm: 'plain', singleUpTo: 0, skipFrom: NEVER } as const;

/** A trial's keys as a buffer holds them. Narrow ones are the top halves of the words. */
export function storedKeys({ narrow }: Pick<SortRequest, 'narrow'>, keys: Uint32Array): Uint32Array {
  if (!narrow) return keys;
  return new Uint32Array(Math.ceil(keys.length / 2)).map(
    (_, i) => (keys[2 * i] >>> 16) | (keys[2 * i + 1] & ~0xffff),
  );
}

/** The keys vary in the request's bits, and are positive and finite: every type orders them as unsigned numbers. */
export function sortTrial(wanted: SortRequest, tuning: Tuning, limits: Limits): Trial {
  const count = Math.min(wanted.maxCount, Math.floor(Math.min(limits.bindingSize, limits.bufferSize) / 16));
  const request = { ...wanted, maxCount: count, order: 'ascending' } as const;
  const width = keyBytes(request.keyType) / 4;
  const { maskLow, maskHigh } = keyOrder(request);
  // Runs of spread digits alternate with runs of few digits, where many lanes share a counter.
  const keys = noise(count * width).map(
    (word, i) => word & (i % width ? maskHigh : maskLow) & (i % 600 < 300 ? 0x3fffffff : 0x01038103),
  );
  const values = request.values === 'none' ? undefined : new Uint32Array(count).map((_, i) => ~i);
  return {
    plan: planSort(request, tuning, limits),
    count,
    arrays: { keys: storedKeys(request, keys), ...(values && { values }) },
    expected() {
      const differ = (a: number, b: number, word: number) => keys[a * width + word] - keys[b * width + word];
      const order = new Uint32Array(count).map((_, i) => i);
      order.sort((a, b) => differ(a, b, width - 1) || differ(a, b, 0) || a - b);
      const sorted = keys.map((_, i) => keys[order[Math.floor(i / width)] * width + (i % width)]);
      return {
        keys: storedKeys(request, request.keepKeys ? keys : sorted),
        ...(values && { values: request.values === 'u32' ? order.map((index) => ~index) : order }),
      };
    },
  };
}

/** One for each path, with a few full workgroups and a partial one. */
export function* sortTrials(request: SortRequest, given: Tuning, limits: Limits): Generator<Trial> {
  const [tile, capacity, top] = [tileSize(given), finishCapacity(given), 8 * keyBytes(request.keyType)];
  const tuning = {
    ...given,
    spinelessUpTo: isSpineless(plainPart(request, given, limits), given) ? NEVER : 0,
  };
  const digitBits = digitBitsOf(request, given);
  const trial = (count: number, bits: SortRequest['bits'], path: Partial<Tuning>) =>
    sortTrial(
      { ...request, maxCount: Math.floor(count), bits, digitBits },
      { ...tuning, ...PASSES, ...path },
      limits,
    );

  if (request.narrow) {
    // One digit needs the copy. The count is odd.
    for (const end of [24, 32])
      for (const skipFrom of [0, NEVER]) yield trial((2.4 * tile) | 1, [16, end], { skipFrom });
    return;
  }
  yield trial(capacity - 1, [0, top], { singleUpTo: NEVER });
  // Two digits need no copy. Three do unless the keys are kept, and one also then.
  yield trial(2.4 * tile, [top / 2 - 8, top / 2 + 16], { skipFrom: 0 });
  for (const end of [16, 8, 0]) yield trial(2.4 * tile, [top / 2 - 8, top / 2 + end], {});
  const adaptive = { algorithm: 'adaptive', adaptiveFrom: 0 } as const;
  // Four parts, so at least one is too large for a finish workgroup, and is merged.
  yield trial(4.9 * capacity, [0, top], { ...adaptive, partsPerRange: 1 });
}
