import type { Backend } from '@vrdx/core';
import type { QuerySet, TimestampWrites } from '@vrdx/core/internal';

/** Submits what `record` records, and gives the timestamps that it wrote. */
export async function withTimestamps(
  backend: Backend,
  count: number,
  record: (encoder: unknown, querySet: QuerySet) => void,
): Promise<BigUint64Array> {
  const querySet = backend.createQuerySet(count);
  try {
    const encoder = backend.createEncoder();
    record(encoder, querySet);
    await backend.submit(encoder);
    return await backend.readTimestamps(querySet);
  } finally {
    querySet.destroy();
  }
}

/** Splits pairs of timestamps, written in turn for each of `series`, into milliseconds for each. */
export function durations(stamps: BigUint64Array, series: number): number[][] {
  const samples = Array.from({ length: series }, (): number[] => []);
  for (let i = 0; i < stamps.length / 2; i++) {
    samples[i % series].push(Math.max(0, Number(stamps[2 * i + 1] - stamps[2 * i]) / 1e6));
  }
  return samples;
}

/**
 * Times commands that take no timestamps themselves, such as copies, by passes with no work on both sides. Where
 * those write nothing, `measure` turns to the wall clock, so use it only in one of its subjects.
 */
export function recordBetween(
  backend: Backend,
  encoder: unknown,
  writes: TimestampWrites | undefined,
  record: () => void,
): void {
  backend.record(encoder, [], writes && { ...writes, endOfPassWriteIndex: undefined });
  record();
  backend.record(encoder, [], writes && { ...writes, beginningOfPassWriteIndex: undefined });
}
