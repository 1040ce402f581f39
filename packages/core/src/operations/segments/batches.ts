import type { Division } from './options.js';

/** Consecutive segments of a host array. */
export interface Batch {
  readonly start: number;
  readonly end: number;
  readonly firstSegment: number;
  readonly segmentCount: number;
}

export function offsetOf(division: Division, segment: number): number {
  return 'offsets' in division ? division.offsets[segment] : segment * division.rowLength;
}

/** Each has at most `most` keys, or else a single segment. */
export function batchesOf(count: number, division: Division, most: number): Batch[] {
  const segments = 'offsets' in division ? division.offsets.length - 1 : count / division.rowLength;
  const batches: Batch[] = [];
  for (let firstSegment = 0; firstSegment < segments; ) {
    const start = offsetOf(division, firstSegment);
    let next = firstSegment + 1;
    for (let limit = segments; next < limit; ) {
      const probe = Math.ceil((next + limit) / 2);
      if (offsetOf(division, probe) - start <= most) next = probe;
      else limit = probe - 1;
    }
    batches.push({ start, end: offsetOf(division, next), firstSegment, segmentCount: next - firstSegment });
    firstSegment = next;
  }
  return batches;
}
