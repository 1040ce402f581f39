import type { Limits } from '../../device.js';
import { finishCapacity } from '../sort/shapes.js';
import * as sort from '../sort/tuning.js';
import type { Tuning } from '../sort/types.js';
import type { SegmentedRequest } from './options.js';
import { countsRows } from './segmenting.js';

/** The sort's tuning for this count has tiles of middle size, which the ends of segments waste less of. */
const MIDDLE_COUNT = 2 ** 22;
const ROW_DIVISIONS = [7, 9, 11, 13, 15];
/** What it costs a piece to have one more key for each invocation, in registers, and to have twice the invocations. */
const LENGTHENING = 1.03;
const WIDENING = 1.1;

/** The sort's, with the finish workgroup that rows of this length fill best. */
export function defaultTuning(request: SegmentedRequest, limits: Limits, own: Partial<Tuning> = {}): Tuning {
  const base = sort.defaultTuning({ ...request, maxCount: MIDDLE_COUNT }, limits, {
    ...own,
    algorithm: 'plain',
  });
  const { rowLength } = request;
  if (!rowLength) return base;
  if (countsRows(request, rowLength)) return { ...base, finishDivision: ROW_DIVISIONS[0] };

  let [best, least] = [base, Infinity];
  for (const factor of [1, 2]) {
    for (const finishDivision of ROW_DIVISIONS) {
      const tuning = { ...base, finishWorkgroupSize: factor * base.finishWorkgroupSize, finishDivision };
      const rows = Math.floor(finishCapacity(tuning) / rowLength);
      const cost =
        (finishCapacity(tuning) / rows) * LENGTHENING ** finishDivision * (factor > 1 ? WIDENING : 1);
      if (cost <= least && rows && !sort.tuningProblem(tuning, limits)) [best, least] = [tuning, cost];
    }
  }
  return best;
}
