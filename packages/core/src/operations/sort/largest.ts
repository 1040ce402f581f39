import type { Backend } from '../../backend.js';
import { largestCount } from '../../run/prepare.js';
import { SEGMENTED_SORT } from '../segments/index.js';
import { segmentedRequestOf } from '../segments/options.js';
import { SORT } from './index.js';
import { isSegmented, type RequestOptions, requestOf } from './options.js';

export function maxSortCountOn(backend: Backend, options: RequestOptions): number {
  const request = requestOf(options);
  if (!isSegmented(options)) return largestCount(SORT, backend, request, options);
  return largestCount(SEGMENTED_SORT, backend, segmentedRequestOf(options, backend.info.limits), options);
}
