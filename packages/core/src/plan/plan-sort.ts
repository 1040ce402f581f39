import type { Limits } from '../device.js';
import { VrdxError } from '../errors.js';
import type { SortRequest } from '../keys.js';
import type { Tuning } from '../tuning.js';
import type { Plan } from './types.js';

export function planSort(_request: SortRequest, _tuning: Tuning, _limits: Limits): Plan {
  throw new VrdxError('UNSUPPORTED', 'The planner is not written yet.');
}

export function maxPlanCount(_request: SortRequest, _tuning: Tuning, _limits: Limits): number {
  throw new VrdxError('UNSUPPORTED', 'The planner is not written yet.');
}
