import { GATHER_SHADERS } from '../../generated/shaders.js';
import { declareKernel } from '../../plan/kernel.js';
import { COUNTED, READ_STATE } from '../job/kernels.js';

export const GATHER_ITEMS = declareKernel({
  shaders: GATHER_SHADERS,
  name: 'gather',
  // A unit is a word, or with FOURS four of them.
  constants: ['DIVISION', 'FOURS', 'UNITS', 'ITEMS'],
  parameters: [...COUNTED, 'sourceCount'],
  bindings: {
    state: READ_STATE,
    indices: { access: 'read', long: true },
    itemsIn: { access: 'read', element: 'unit', long: true },
    itemsOut: { access: 'write', element: 'unit', long: true },
  },
});
