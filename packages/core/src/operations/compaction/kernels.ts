import { COMPACTION_SHADERS as shaders } from '../../generated/shaders.js';
import { declareKernel } from '../../plan/kernel.js';
import { PASS, SECOND_PASS } from '../chunks/kernels.js';

export const MARK = declareKernel({
  ...PASS,
  shaders,
  name: 'mark',
  bindings: { ...PASS.bindings, flags: { access: 'read', long: true }, marks: { access: 'write' } },
});

export const KEEP = declareKernel({
  ...SECOND_PASS,
  shaders,
  name: 'keep',
  constants: [...SECOND_PASS.constants, 'KEYS'],
  bindings: {
    ...SECOND_PASS.bindings,
    marks: { access: 'read' },
    indices: { access: 'write', long: true },
    keysIn: { access: 'read', long: true, when: ['KEYS'] },
    keysOut: { access: 'write', long: true, when: ['KEYS'] },
  },
});
