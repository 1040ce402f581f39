import type { Backend } from '../../backend.js';
import { keyBytes, type SortRequest } from '../../keys.js';
import { largestCount, prepare } from '../../run/prepare.js';
import { allocate, capacityFor, hostOf, WHOLE_READ_BYTES } from '../sort/host/memory.js';
import type { Columns } from '../sort/host/merge.js';
import { checkLive, type Input, readColumns, sortColumns } from '../sort/host/sort.js';
import type { TuningOptions } from '../sort/types.js';
import { type Batch, batchesOf } from './batches.js';
import { SEGMENTED_SORT } from './index.js';
import { type Division, mostSegments } from './options.js';

/** Sorts each segment of `input` into `output`, and writes the caller's arrays only when nothing can fail any more. */
export async function sortDivided(
  backend: Backend,
  whole: SortRequest,
  options: TuningOptions,
  input: Input,
  output: Columns,
  division: Division,
): Promise<void> {
  const count = whole.maxCount;
  const words = keyBytes(whole.keyType) / 4;
  const offsets = 'offsets' in division ? division.offsets : undefined;
  const kind = (segments: number) => (offsets ? { maxSegments: segments } : division);
  const wanted = Math.min(
    capacityFor(count || 1),
    WHOLE_READ_BYTES / 4 / words,
    mostSegments(backend.info.limits),
  );
  const most = largestCount(SEGMENTED_SORT, backend, { ...whole, ...kind(wanted) }, options, wanted);
  const batches = batchesOf(count, division, most);

  const sortBatch = async ({ start, end, firstSegment, segmentCount }: Batch, from: Input, to: Columns) => {
    const own = { ...whole, maxCount: end - start };
    if (segmentCount === 1) return sortColumns(backend, own, options, from, to);
    const [maxCount, maxSegments] = [own.maxCount, segmentCount].map((each) =>
      Math.min(capacityFor(each), most),
    );
    const facts = { count: own.maxCount, segmentCount };
    const request = { ...whole, maxCount, ...kind(maxSegments) };
    const { plan } = await prepare(SEGMENTED_SORT, backend, request, options, [facts]);
    const segments = offsets?.slice(firstSegment, firstSegment + segmentCount + 1).map((at) => at - start);
    checkLive(own, from);
    await hostOf(backend).workspace.run(plan, facts, { ...from, segments }, maxCount);
    await readColumns(backend, own, from, to);
  };

  const slice = ({ keys, values }: Columns, { start, end }: Pick<Batch, 'start' | 'end'>) => ({
    keys: keys?.subarray(start * words, end * words),
    values: values?.subarray(start, end),
  });
  const staged = batches.length > 1 && !!output.keys;
  const result = staged
    ? { keys: allocate(count * words), values: output.values && allocate(count) }
    : output;
  const indices = whole.values === 'indices' && offsets ? output.values : undefined;
  for (let i = 0; indices && i < count; i++) indices[i] = i;
  checkLive(whole, input);
  for (const batch of batches) {
    await sortBatch(batch, slice(input, batch) as Input, slice(result, batch));
    checkLive(whole, input);
    if (indices && batch.start) for (let i = batch.start; i < batch.end; i++) indices[i] += batch.start;
  }
  if (!staged) return;
  const covered = { start: batches[0].start, end: batches[batches.length - 1].end };
  const { keys, values } = slice(result, covered);
  if (keys) output.keys?.set(keys, covered.start * words);
  if (values) output.values?.set(values, covered.start);
}
