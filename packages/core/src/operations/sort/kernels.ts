import { SORT_SHADERS as shaders } from '../../generated/shaders.js';
import { declareKernel } from '../../plan/kernel.js';
import { WRITTEN_STATE } from '../job/kernels.js';
import { STATE_WORDS } from './constants.js';

const KEY = ['WIDE', 'FLOAT'] as const;
const TILE = [...KEY, 'DIVISION', 'TILE', 'SLOTS', 'PREFIX'] as const;

/** `job` is where in the state the GPU wrote the count, or NO_JOB. That job's shift and generate add to these. */
const JOB = ['count', 'job', 'shift', 'generate'] as const;
const KEYED_JOB = [...JOB, 'flipLow', 'flipHigh', 'maskLow', 'maskHigh'] as const;

const state = { access: 'uniform', words: STATE_WORDS } as const;
const READ = { access: 'read' } as const;
const WRITE = { access: 'write' } as const;
const keysIn = { access: 'read', element: 'key', long: true } as const;
const keysOut = { ...keysIn, ...WRITE } as const;
const valuesIn = { access: 'read', long: true, when: ['VALUES'] } as const;
const valuesOut = { ...valuesIn, ...WRITE } as const;
const MOVE = { keysIn, keysOut, valuesIn, valuesOut };
const table = { access: 'read', when: ['PREFIX'] } as const;

export const COUNT = declareKernel({
  shaders,
  name: 'count',
  constants: TILE,
  parameters: [...KEYED_JOB, 'chunkTiles', 'survey'],
  bindings: { state, chunkRows: WRITE, tileRows: WRITE, findings: WRITE, keysIn, table },
  otherWords: 2434,
});

export const SPINE = declareKernel({
  shaders,
  name: 'spine',
  constants: ['SLICES'],
  parameters: [...JOB, 'tile', 'chunkTiles'],
  bindings: { state, chunkRows: WRITE },
  otherWords: 512,
});

export const SCATTER = declareKernel({
  shaders,
  name: 'scatter',
  constants: [
    ...TILE,
    'VALUES',
    'STORE_STEP',
    'SPINELESS',
    'SLICES',
    'OWN_DIGITS',
    'SUBGROUPS',
    'COUNTER_ROWS',
    'MEMORY_WORDS',
    'ON_TRIAL',
  ],
  parameters: [...KEYED_JOB, 'chunkTiles'],
  bindings: { state, chunkRows: READ, tileRows: READ, ...MOVE, table },
  // First the counters, then one word of each key or value at a time.
  memory: { memory: { length: 'MEMORY_WORDS', element: 'atomic' } },
});

export const COPY = declareKernel({
  shaders,
  name: 'copy',
  constants: ['WIDE', 'VALUES'],
  parameters: [...JOB, 'tile'],
  bindings: { state, ...MOVE },
});

export const CHOOSE = declareKernel({
  shaders,
  name: 'choose',
  constants: [],
  parameters: [...JOB, 'tile', 'chunkTiles'],
  bindings: { state: WRITTEN_STATE, findings: READ },
  otherWords: 2,
});

export const SAMPLE = declareKernel({
  shaders,
  name: 'sample',
  constants: KEY,
  parameters: [...KEYED_JOB, 'stride', 'counterBits'],
  bindings: { state, counters: WRITE, sampled: WRITE, keys: keysIn },
});

export const FIT = declareKernel({
  shaders,
  name: 'fit',
  constants: KEY,
  parameters: [...KEYED_JOB, 'tile', 'stride', 'prefixPasses', 'adaptiveFrom', 'rangeStride'],
  bindings: { state: WRITTEN_STATE, sampled: READ, table: WRITE },
  otherWords: 537,
});

export const CHECK = declareKernel({
  shaders,
  name: 'check',
  constants: KEY,
  parameters: [...KEYED_JOB, 'tile', 'stride', 'prefixPasses', 'counterBits', 'bucketSamples'],
  bindings: { state: WRITTEN_STATE, table: READ, counters: { ...WRITE, element: 'atomic' }, keys: keysIn },
  otherWords: 1,
});

export const BOUNDS = declareKernel({
  shaders,
  name: 'bounds',
  constants: KEY,
  parameters: [...KEYED_JOB, 'tile', 'prefixPasses', 'rangeStride', 'capacity'],
  bindings: { state: WRITTEN_STATE, table: READ, cuts: WRITE, keys: keysIn },
});

export const FINISH = declareKernel({
  shaders,
  name: 'finish',
  constants: [
    ...KEY,
    'VALUES',
    'DIVISION',
    'CAPACITY',
    'INDEX_BITS',
    'OWN_BINS',
    'SEGMENTS',
    'SEGMENT',
    'FROM_SPARE',
  ],
  // `zero` is a 0 that compilers cannot see through.
  parameters: [...KEYED_JOB, 'prefixPasses', 'rangeStride', 'zero'],
  bindings: {
    state,
    cuts: READ,
    homeKeys: keysOut,
    homeValues: valuesOut,
    spareKeys: { ...keysIn, when: ['FROM_SPARE'] },
    spareValues: { ...valuesIn, when: ['FROM_SPARE', 'VALUES'] },
  },
  memory: { words: { length: 'CAPACITY', element: 'atomic' } },
  otherWords: 96,
});
