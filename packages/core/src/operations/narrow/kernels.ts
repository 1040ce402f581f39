import { NARROW_SHADERS as shaders } from '../../generated/shaders.js';
import { declareKernel } from '../../plan/kernel.js';
import { COUNTED, READ_STATE } from '../job/kernels.js';

export const WIDEN = declareKernel({
  shaders,
  name: 'widen',
  constants: ['WIDE', 'NARROW', 'TILE'],
  parameters: COUNTED,
  bindings: {
    state: READ_STATE,
    keysIn: { access: 'read', long: true },
    keysOut: { access: 'write', long: true },
  },
});

export const PACK = declareKernel({
  ...WIDEN,
  name: 'pack',
  parameters: [...COUNTED, 'unit', 'each', 'most'],
});
