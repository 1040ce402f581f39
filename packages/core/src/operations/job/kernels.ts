import { JOB_SHADERS } from '../../generated/shaders.js';
import { declareKernel } from '../../plan/kernel.js';
import { JOB_WORDS } from './constants.js';

export const WRITTEN_STATE = { access: 'write', element: 'atomic' } as const;

export const SETUP = declareKernel({
  shaders: JOB_SHADERS,
  name: 'setup',
  constants: [],
  parameters: ['most', 'word', 'tile'],
  bindings: { state: WRITTEN_STATE, counts: { access: 'read' } },
});

/** What lib/count reads. */
export const COUNTED = ['count', 'job'] as const;
export const READ_STATE = { access: 'uniform', words: JOB_WORDS } as const;
