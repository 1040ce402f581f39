import { TOPK_SHADERS as shaders } from '../../generated/shaders.js';
import { declareKernel } from '../../plan/kernel.js';
import { COUNTED, READ_STATE } from '../job/kernels.js';

const KEY = ['WIDE', 'FLOAT', 'NARROW', 'MEMORY_WORDS'] as const;
const ORDER = ['flipLow', 'flipHigh', 'maskLow', 'maskHigh'] as const;
const LEVEL = [...COUNTED, ...ORDER, 'rowLength', 'shift', 'groupShift'] as const;

const WRITE = { access: 'write' } as const;
const keysIn = { access: 'read', element: 'key', long: true } as const;
const KEYS = { state: READ_STATE, keysIn, keysOut: { ...keysIn, ...WRITE } } as const;
const memory = { memory: { length: 'MEMORY_WORDS', element: 'atomic' } } as const;

export const LEAD = declareKernel({
  shaders,
  name: 'lead',
  constants: KEY,
  parameters: LEVEL,
  bindings: KEYS,
  memory,
});

export const SELECT = declareKernel({
  shaders,
  name: 'select',
  constants: [
    ...KEY,
    'DIVISION',
    'CHOSEN',
    'GROUPED',
    'LISTED',
    'OWN_DIGITS',
    'RAKED',
    'SEGMENTS',
    'SEGMENT',
  ],
  parameters: [...LEVEL, 'k', 'listed', 'chunks'],
  bindings: {
    ...KEYS,
    chosen: { access: 'read', long: true, when: ['CHOSEN'] },
    positionsOut: { ...WRITE, long: true },
  },
  memory,
  otherWords: 8,
});

export const SWEEP = declareKernel({
  ...SELECT,
  name: 'sweep',
  parameters: [...SELECT.parameters, 'round'],
  bindings: { ...SELECT.bindings, tallies: WRITE, progress: WRITE },
});
