import { SCAN_SHADERS as shaders } from '../../generated/shaders.js';
import { declareKernel } from '../../plan/kernel.js';
import { PASS, SECOND_PASS } from '../chunks/kernels.js';

export const REDUCE = declareKernel({
  ...PASS,
  shaders,
  name: 'reduce',
  bindings: { ...PASS.bindings, itemsIn: { access: 'read', long: true } },
});

export const SWEEP = declareKernel({
  ...SECOND_PASS,
  shaders,
  name: 'sweep',
  // WebGPU refuses to bind one range twice, so a scan in place has a pipeline of its own.
  constants: [...SECOND_PASS.constants, 'APART'],
  parameters: [...SECOND_PASS.parameters, 'inclusive'],
  bindings: {
    ...SECOND_PASS.bindings,
    itemsOut: { access: 'write', long: true },
    itemsIn: { access: 'read', long: true, when: ['APART'] },
  },
});
