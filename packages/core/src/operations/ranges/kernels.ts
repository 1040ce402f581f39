import { RANGES_SHADERS } from '../../generated/shaders.js';
import { declareKernel } from '../../plan/kernel.js';
import { COUNTED, READ_STATE } from '../job/kernels.js';

export const SEARCH = declareKernel({
  shaders: RANGES_SHADERS,
  name: 'search',
  constants: ['WIDE', 'DIVISION', 'TILE', 'WAYS'],
  parameters: [...COUNTED, 'rangeCount', 'shift', 'maskLow', 'maskHigh'],
  bindings: {
    state: READ_STATE,
    keys: { access: 'read', element: 'key', long: true },
    offsets: { access: 'write', long: true },
  },
  memory: { ranges: { length: 'TILE' } },
  otherWords: 4,
});
