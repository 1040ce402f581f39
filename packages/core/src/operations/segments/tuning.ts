import type { Limits } from '../../device.js';
import { finishCapacity, isLean } from '../sort/shapes.js';
import * as sort from '../sort/tuning.js';
import type { Tuning } from '../sort/types.js';
import { bucketsOf } from './buckets.js';
import type { SegmentedRequest } from './options.js';
import { countsRows } from './segmenting.js';

/** The sort's tuning for this count has tiles of middle size, which the ends of segments waste less of. */
const MIDDLE_COUNT = 2 ** 22;
const ROW_DIVISIONS = [7, 9, 11, 13, 15];
/** What it costs a piece to have one more key for each invocation, in registers, and to have twice the invocations. */
const LENGTHENING = 1.03;
const WIDENING = 1.1;

/** Where long segments take the sample sort. Tiles grow with the longest, to keep the tables small beside the data. */
function bucketTuning(request: SegmentedRequest, limits: Limits, base: Tuning, own: Partial<Tuning>) {
  const longest = request.rowLength ?? request.maxCount;
  const [short, long] = isLean(request) ? [16, 20] : [8, 12];
  const partitionDivision = longest <= 2 ** 24 ? short : long;
  const tiled = { ...base, workgroupSize: 256, partitionDivision, partsPerRange: 4 };
  // The last fits WebGPU's default limits.
  const candidates = [
    { ...tiled, finishWorkgroupSize: 384, finishDivision: 9 },
    tiled,
    { ...tiled, partitionDivision: 14 },
  ];
  return candidates.find(
    (each) => !sort.tuningProblem(each, limits) && bucketsOf(request, { ...each, ...own }, limits, longest),
  );
}

/** The sort's, with the finish workgroup that rows of this length fill best. */
export function defaultTuning(request: SegmentedRequest, limits: Limits, own: Partial<Tuning> = {}): Tuning {
  const base = sort.defaultTuning({ ...request, maxCount: MIDDLE_COUNT }, limits, {
    ...own,
    algorithm: 'plain',
  });
  const { rowLength } = request;
  const long = bucketTuning(request, limits, base, own) ?? base;
  if (!rowLength) return long;
  const finished = (factor: number, finishDivision: number): Tuning => ({
    ...long,
    finishWorkgroupSize: factor * base.finishWorkgroupSize,
    finishDivision,
  });
  if (countsRows(request, rowLength)) return finished(1, ROW_DIVISIONS[0]);

  let [best, least] = [long, Infinity];
  for (const factor of [1, 2]) {
    for (const finishDivision of ROW_DIVISIONS) {
      const tuning = finished(factor, finishDivision);
      const rows = Math.floor(finishCapacity(tuning) / rowLength);
      const cost =
        (finishCapacity(tuning) / rows) * LENGTHENING ** finishDivision * (factor > 1 ? WIDENING : 1);
      if (cost <= least && rows && !sort.tuningProblem(tuning, limits)) [best, least] = [tuning, cost];
    }
  }
  return best;
}
