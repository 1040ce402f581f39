import {
  type Batch,
  batchesOf,
  type Division,
  keyBytes,
  offsetOf,
  type SortRequest,
} from '@vrdx/core/internal';
import { allocate } from './memory.js';
import type { Items } from './passes.js';
import { radixSort } from './radix.js';

/** Enough keys to pay for a sort's counters, and few enough to stay in the cache. */
const BATCH_KEYS = 2 ** 14;

function slice({ words, values }: Items, stride: number, start: number, end: number): Items {
  return { words: words.subarray(start * stride, end * stride), values: values.subarray(start, end) };
}

/** Sorts each segment in place. Short ones are sorted together, and their keys are then dealt back in that order. */
export function sortDivided(items: Items, request: SortRequest, division: Division): void {
  const stride = keyBytes(request.keyType) / 4;
  const paired = items.values.length > 0;
  const batches = batchesOf(request.maxCount, division, BATCH_KEYS);
  const longest = batches.reduce((most, { start, end }) => Math.max(most, end - start), 0);
  const shared = Math.min(longest, BATCH_KEYS);
  const scratch = allocate(longest * stride, paired ? longest : shared);
  const together = allocate(shared * stride, shared);
  const { words: segmentOf, values: next } = allocate(shared, shared);

  const sortTogether = (own: Items, { start, end, firstSegment, segmentCount }: Batch): void => {
    const sorted = slice(together, stride, 0, end - start);
    sorted.words.set(own.words);
    for (let segment = 0, i = 0; segment < segmentCount; segment++) {
      next[segment] = i;
      for (const limit = offsetOf(division, firstSegment + segment + 1) - start; i < limit; i++) {
        segmentOf[i] = segment;
        sorted.values[i] = i;
      }
    }
    radixSort(sorted, scratch, request);
    scratch.values.set(own.values);
    for (let i = 0; i < end - start; i++) {
      const from = sorted.values[i];
      const place = next[segmentOf[from]]++;
      for (let word = 0; word < stride; word++)
        own.words[place * stride + word] = sorted.words[i * stride + word];
      if (paired) own.values[place] = scratch.values[from];
    }
  };

  for (const batch of batches) {
    const own = slice(items, stride, batch.start, batch.end);
    if (batch.segmentCount > 1) sortTogether(own, batch);
    else radixSort(own, paired ? scratch : { ...scratch, values: own.values }, request);
  }
}
