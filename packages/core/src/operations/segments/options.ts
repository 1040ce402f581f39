import { checkWhole, classOf, refuse, show } from '../../checks.js';
import type { Limits } from '../../device.js';
import type { SortRequest } from '../../keys.js';
import { largestArray } from '../../plan/plan.js';
import { MAX_COUNT } from '../../run/prepare.js';
import { type RequestOptions, requestOf } from '../sort/options.js';
import type { ArgsortOptions } from '../sort/types.js';

/** It has one of the two. */
export interface SegmentedRequest extends SortRequest {
  readonly rowLength?: number;
  readonly maxSegments?: number;
}

/** How a host array is divided: into rows, or at offsets that all differ. */
export type Division = { readonly rowLength: number } | { readonly offsets: Uint32Array };

export function checkRowLength(rowLength: unknown): number {
  if (Number.isSafeInteger(rowLength) && (rowLength as number) > 0) return rowLength as number;
  return refuse('INVALID_OPTION', `rowLength is ${show(rowLength)}; use a whole number, 1 or more`);
}

export function checkWholeRows(count: number, rowLength: number): void {
  if (count % rowLength) {
    refuse(
      'LENGTH_MISMATCH',
      `There are ${count} keys, which is no multiple of the rowLength, ${rowLength}; pass whole rows`,
    );
  }
}

/** `maxCount` is the caller's own, and may be absent. */
export function checkRowFits(rowLength: number, maxCount?: number): void {
  if (maxCount && rowLength > maxCount) {
    refuse('INVALID_OPTION', `rowLength is ${rowLength}, and maxCount is ${maxCount}; make room for a row`);
  }
}

export function mostSegments(limits: Limits): number {
  return Math.min(Math.floor(largestArray(limits) / 4) - 1, MAX_COUNT);
}

export function segmentedRequestOf(options: RequestOptions, limits: Limits): SegmentedRequest {
  const request = requestOf(options);
  const { rowLength, maxSegments } = options;
  if (rowLength !== undefined) {
    if (maxSegments !== undefined) refuse('INVALID_OPTION', 'Pass rowLength or maxSegments, not both');
    checkRowFits(checkRowLength(rowLength), options.maxCount);
    return { ...request, rowLength };
  }
  const most = mostSegments(limits);
  if (checkWhole(maxSegments, 'maxSegments', 'INVALID_OPTION') > most) {
    refuse(
      'COUNT_TOO_LARGE',
      `maxSegments is ${maxSegments}, and this device's buffers allow ${most}; lower it`,
    );
  }
  return { ...request, maxSegments };
}

/** Checks how a call divides its `count` keys, if it does. */
export function divisionOf(count: number, { rowLength, segments }: ArgsortOptions): Division | undefined {
  if (rowLength !== undefined) {
    if (segments !== undefined) refuse('INVALID_OPTION', 'Pass rowLength or segments, not both');
    checkWholeRows(count, checkRowLength(rowLength));
    return { rowLength };
  }
  if (segments === undefined) return;
  if (!ArrayBuffer.isView(segments) || classOf(segments) !== 'Uint32Array') {
    refuse('INVALID_ARGUMENT', `segments is ${show(segments)}; pass a Uint32Array of offsets`);
  }
  if (!segments.length) refuse('INVALID_ARGUMENT', 'segments is empty; pass n + 1 offsets for n segments');
  const offsets = new Uint32Array(Math.min(segments.length, count + 1));
  let kept = 0;
  for (let i = 0, previous = -1; i < segments.length; i++) {
    const offset = segments[i];
    if (offset < previous || offset > count) {
      const but = offset > count ? `there are ${count} keys` : `segments[${i - 1}] is ${previous}`;
      refuse(
        'INVALID_ARGUMENT',
        `segments[${i}] is ${offset}, and ${but}; pass offsets that never decrease, up to the number of keys`,
      );
    }
    if (offset > previous) offsets[kept++] = offset;
    previous = offset;
  }
  return { offsets: offsets.subarray(0, kept) };
}
