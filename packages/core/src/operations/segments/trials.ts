import type { Limits } from '../../device.js';
import { keyBytes, type SortRequest } from '../../keys.js';
import type { Trial } from '../../operation.js';
import { noise } from '../../run/self-check.js';
import { finishCapacity, tileSize } from '../sort/shapes.js';
import { storedKeys } from '../sort/trials.js';
import type { Tuning } from '../sort/types.js';
import { bucketsOf } from './buckets.js';
import type { SegmentedRequest } from './options.js';
import { planSegmentedSort } from './plan.js';

/** Positive and finite, so that every type orders them as unsigned numbers. Some runs of them have many ties. */
export function trialKeys(
  count: number,
  { keyType, narrow }: Pick<SortRequest, 'keyType' | 'narrow'>,
): Uint32Array {
  const held = narrow ? ~0xffff : ~0;
  return noise((count * keyBytes(keyType)) / 4).map(
    (word, i) => word & held & (i % 600 < 300 ? 0x3fffffff : 0x01038103),
  );
}

/** The positions from `start` to `end`, in the order of such keys. */
export function trialOrder(keys: Uint32Array, width: number, start: number, end: number): number[] {
  const differ = (a: number, b: number, word: number) => keys[a * width + word] - keys[b * width + word];
  const positions = Array.from({ length: end - start }, (_, i) => start + i);
  return positions.sort((a, b) => differ(a, b, width - 1) || differ(a, b, 0));
}

export function keysAt(keys: Uint32Array, width: number, positions: number[]): Uint32Array {
  return new Uint32Array(positions.length * width).map(
    (_, i) => keys[positions[Math.floor(i / width)] * width + (i % width)],
  );
}

function trialOf(wanted: SegmentedRequest, tuning: Tuning, limits: Limits, lengths: number[]): Trial {
  const width = keyBytes(wanted.keyType) / 4;
  const offsets = [0];
  for (const length of lengths) offsets.push(offsets[offsets.length - 1] + length);
  const count = offsets[lengths.length];
  const rowLength = wanted.rowLength && lengths[0];
  const own = { maxCount: count, rowLength, maxSegments: lengths.length, bits: [0, 32 * width] } as const;
  const keys = trialKeys(count, wanted);
  const values = wanted.values === 'none' ? undefined : new Uint32Array(count).map((_, i) => ~i);
  return {
    plan: planSegmentedSort({ ...wanted, ...own, order: 'ascending' }, tuning, limits),
    count,
    facts: { segmentCount: lengths.length },
    arrays: {
      keys: storedKeys(wanted, keys),
      ...(values && { values }),
      ...(!rowLength && { segments: Uint32Array.from(offsets) }),
    },
    expected() {
      const order = lengths.flatMap((_, i) => trialOrder(keys, width, offsets[i], offsets[i + 1]));
      const moved = (from: number) => (wanted.values === 'u32' ? ~from : from % (rowLength || count));
      return {
        keys: storedKeys(wanted, wanted.keepKeys ? keys : keysAt(keys, width, order)),
        ...(values && { values: Uint32Array.from(order, moved) }),
      };
    },
  };
}

/** So many parts make a bucket of a few workgroups' keys. */
const MANY_PARTS = 64;

export function* segmentTrials(wanted: SegmentedRequest, given: Tuning, limits: Limits): Generator<Trial> {
  const { rowLength } = wanted;
  const buckets = bucketsOf(wanted, given, limits, rowLength ?? wanted.maxCount);
  const request = { ...wanted, digitBits: buckets?.digitBits };
  const path = buckets ? { adaptiveFrom: 0, partsPerRange: MANY_PARTS } : ({ algorithm: 'plain' } as const);
  const tuning = { ...given, ...path };
  const [capacity, tile] = [finishCapacity(tuning), tileSize(tuning)];
  const trial = (lengths: number[]) => trialOf(request, tuning, limits, lengths);
  const repeated = (times: number, length: number) => new Array<number>(Math.ceil(times)).fill(length);
  // Of several buckets and of one, or of two tiles.
  const chunkTiles = bucketsOf(request, tuning, limits, capacity)?.chunkTiles;
  const longs = chunkTiles ? [chunkTiles * tile + 77, capacity + 77] : [Math.max(capacity, tile) + 77];
  if (rowLength) {
    for (const length of rowLength > capacity ? longs : [rowLength]) {
      yield trial(repeated(Math.max(2, (1.3 * capacity) / length), length));
    }
    return;
  }
  // A piece that is ranked by counting, long segments, and a piece that is sorted.
  yield trial([...repeated(capacity / 40, 13), ...longs, 0, 1, 70, 2]);
  // Smaller counts have no kernels for several buckets, or for long segments.
  if (chunkTiles) yield trial([3, capacity + 77, 70]);
  yield trial([3, 0, capacity - 9, 5]);
}
