import type { Limits } from '../../device.js';
import type { SortRequest } from '../../keys.js';
import { PASSES } from './trials.js';
import { defaultTuning } from './tuning.js';
import type { Tuning } from './types.js';

/**
 * Plain passes on short tiles, for a sorter whose own kernels are still compiling. The ranking has not been tried yet,
 * so they clamp their indices. The limits have no subgroups.
 */
export function interimSort(request: SortRequest, limits: Limits): [SortRequest, Tuning] {
  const tuning = {
    ...defaultTuning(request, limits, PASSES),
    ...PASSES,
    spinelessUpTo: 0,
    partitionDivision: 4,
  };
  return [{ ...request, onTrial: true }, tuning];
}
