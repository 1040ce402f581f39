import { keyBytes, type SortRequest } from '../../../keys.js';

/** Keys as 32-bit words, low word first, and their values. Either may be unwanted in a result. */
export interface Columns {
  readonly keys?: Uint32Array;
  readonly values?: Uint32Array;
}

/** Returns a function that stores two unsigned words for a key, which compare as the request orders keys. */
function createRanker({ keyType, order, bits }: SortRequest, keys: Uint32Array, ranks: Uint32Array) {
  const wide = keyBytes(keyType) === 8;
  const mask = (1n << BigInt(bits[1])) - (1n << BigInt(bits[0]));
  const highMask = Number(wide ? mask >> 32n : mask) | 0;
  const lowMask = wide ? Number(mask & 0xffffffffn) | 0 : 0;
  const float = keyType[0] === 'f';
  const sign = keyType[0] === 'u' ? 0 : 1 << 31;
  const infinity = wide ? 0x7ff00000 : 0x7f800000;
  const reverse = order === 'descending' ? -1 : 0;

  return (index: number, slot: number): void => {
    const high = keys[wide ? 2 * index + 1 : index];
    const low = wide ? keys[2 * index] : 0;
    const magnitude = high & 0x7fffffff;
    const nan = float && (magnitude > infinity || (magnitude === infinity && low !== 0));
    const negative = float ? high >> 31 : 0;
    ranks[2 * slot] = nan ? -1 : (high ^ (negative | sign) ^ reverse) & highMask;
    ranks[2 * slot + 1] = nan ? -1 : (low ^ negative ^ reverse) & lowMask;
  };
}

/** Merges the sorted runs of `runLength` keys in `from`. Of equal keys, those of the earlier run go first. */
export function mergeRuns(
  request: SortRequest,
  runLength: number,
  from: Columns & { readonly keys: Uint32Array },
  { keys, values }: Columns,
): void {
  const count = request.maxCount;
  const words = keyBytes(request.keyType) / 4;
  const runs = Math.ceil(count / runLength);
  const next = Array.from({ length: runs }, (_, run) => run * runLength);
  const ranks = new Uint32Array(2 * runs);
  const rank = createRanker(request, from.keys, ranks);
  const compare = (a: number, b: number) =>
    ranks[2 * a] - ranks[2 * b] || ranks[2 * a + 1] - ranks[2 * b + 1] || a - b;

  for (const [run, index] of next.entries()) rank(index, run);
  // A sorted array is a binary heap.
  const heap = next.map((_, run) => run).sort(compare);

  for (let place = 0; place < count; place++) {
    let run = heap[0];
    const index = next[run]++;
    for (let word = 0; keys && word < words; word++)
      keys[place * words + word] = from.keys[index * words + word];
    if (values && from.values) values[place] = from.values[index];

    if (index + 1 < Math.min(count, (run + 1) * runLength)) rank(index + 1, run);
    else run = heap.pop() as number;
    let hole = 0;
    for (let child = 1; child < heap.length; child = 2 * hole + 1) {
      if (child + 1 < heap.length && compare(heap[child + 1], heap[child]) < 0) child++;
      if (compare(run, heap[child]) < 0) break;
      heap[hole] = heap[child];
      hole = child;
    }
    heap[hole] = run;
  }
}
