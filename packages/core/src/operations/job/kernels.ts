import { JOB_SHADERS } from '../../generated/shaders.js';
import { declareKernel } from '../../plan/kernel.js';

export const WRITTEN_STATE = { access: 'write', element: 'atomic' } as const;

export const SETUP = declareKernel({
  shaders: JOB_SHADERS,
  name: 'setup',
  constants: [],
  parameters: ['most', 'word', 'tile'],
  bindings: { state: WRITTEN_STATE, counts: { access: 'read' } },
});
