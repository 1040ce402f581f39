import { SORT_SHADERS as shaders } from '../../generated/shaders.js';
import { declareKernel } from '../../plan/kernel.js';
import { WRITTEN_STATE } from '../job/kernels.js';
import { SAMPLING_WORDS, STATE_WORDS } from './constants.js';

const KEY = ['WIDE', 'FLOAT'] as const;
const TILE = [...KEY, 'NARROW', 'DIVISION', 'TILE', 'SLOTS'] as const;

/** `job` is where in the state the GPU wrote the count, or NO_JOB. That job's shift and generate add to these. */
const JOB = ['count', 'job', 'shift', 'generate'] as const;
const ORDER = ['flipLow', 'flipHigh', 'maskLow', 'maskHigh'] as const;
const KEYED_JOB = [...JOB, ...ORDER] as const;

const state = { access: 'uniform', words: STATE_WORDS } as const;
const READ = { access: 'read' } as const;
const WRITE = { access: 'write' } as const;
const QUADS = { ...READ, element: 'vec4' } as const;
const keysIn = { access: 'read', element: 'key', long: true } as const;
const keysOut = { ...keysIn, ...WRITE } as const;
const valuesIn = { access: 'read', long: true, when: ['VALUES'] } as const;
const valuesOut = { ...valuesIn, ...WRITE } as const;
const MOVE = { keysIn, keysOut, valuesIn, valuesOut };

export const COUNT = declareKernel({
  shaders,
  name: 'count',
  constants: [...TILE, 'SURVEY'],
  parameters: [...KEYED_JOB, 'chunkTiles'],
  bindings: { state, chunkRows: WRITE, tileRows: WRITE, findings: WRITE, keysIn },
  otherWords: 2443,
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
    'KEEP',
    'STORE_STEP',
    'SPINELESS',
    'SLICES',
    'OWN_DIGITS',
    'SUBGROUPS',
    'COUNTER_ROWS',
    'DIGIT_BITS',
    'MEMORY_WORDS',
    'ON_TRIAL',
  ],
  parameters: [...KEYED_JOB, 'chunkTiles', 'last'],
  bindings: { state, chunkRows: READ, tileRows: READ, ...MOVE, keysOut: { ...keysOut, element: 'unit' } },
  // First the counters, then one word of each key or value at a time.
  memory: { memory: { length: 'MEMORY_WORDS', element: 'atomic' } },
});

export const COPY = declareKernel({
  shaders,
  name: 'copy',
  constants: ['WIDE', 'NARROW', 'VALUES', 'KEEP'],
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

const HOME = { homeKeys: keysOut, homeValues: valuesOut };
const GIVEN = { givenKeys: { ...keysIn, when: ['KEEP'] } } as const;
const SPARE = { spareKeys: keysOut, spareValues: valuesOut };
const memory = { memory: { length: 'MEMORY_WORDS', element: 'atomic' } } as const;

const RAKING = ['RAKED', 'SEGMENTS', 'SEGMENT'] as const;
const PLACES = [...RAKING, 'SUBGROUPS', 'COUNTER_ROWS', 'DIGIT_BITS', 'OWN_DIGITS', 'DIVISION'] as const;
const PARTITION = [...KEY, ...PLACES, 'VALUES', 'TILE', 'MEMORY_WORDS'] as const;
const RANGE = [
  ...KEY,
  ...PLACES,
  'VALUES',
  'KEEP',
  'SEGMENTED',
  'INDEX_BITS',
  'OWN_BINS',
  'MEMORY_WORDS',
] as const;

export const SAMPLE = declareKernel({
  shaders,
  name: 'sample',
  constants: [...KEY, 'DIVISION', 'MEMORY_WORDS'],
  parameters: [...KEYED_JOB, 'seed', 'tile', 'buckets'],
  bindings: { state: WRITTEN_STATE, givenKeys: keysIn, trees: WRITE },
  memory,
  otherWords: SAMPLING_WORDS,
});

export const DIVIDE = declareKernel({
  shaders,
  name: 'divide',
  constants: [...PARTITION, 'KEEP'],
  parameters: [...KEYED_JOB, 'buckets'],
  bindings: { state, ...GIVEN, ...HOME, trees: READ, columns: WRITE },
  memory,
});

export const RESAMPLE = declareKernel({
  shaders,
  name: 'resample',
  constants: [...KEY, ...RAKING, 'DIVISION', 'FOURS', 'TILE', 'MEMORY_WORDS'],
  parameters: [...KEYED_JOB, 'seed', 'buckets', 'parts', 'capacity'],
  bindings: { state, homeKeys: keysIn, trees: WRITE, columns: WRITE, tiles: WRITE },
  memory,
  otherWords: 8,
});

export const SUBDIVIDE = declareKernel({
  shaders,
  name: 'subdivide',
  constants: PARTITION,
  parameters: [...KEYED_JOB, 'buckets', 'parts'],
  bindings: {
    state,
    homeKeys: keysIn,
    homeValues: valuesIn,
    ...SPARE,
    trees: READ,
    columns: READ,
    tiles: QUADS,
    rows: WRITE,
  },
  memory,
});

export const PACK = declareKernel({
  shaders,
  name: 'pack',
  constants: [],
  parameters: ['tile', 'buckets', 'parts', 'capacity'],
  bindings: { state: WRITTEN_STATE, trees: READ, rows: WRITE, ranges: WRITE, oversized: WRITE },
  otherWords: 772,
});

export const FINISH = declareKernel({
  shaders,
  name: 'finish',
  constants: RANGE,
  // `zero` is a 0 that compilers cannot see through.
  parameters: [...ORDER, 'tile', 'parts', 'zero'],
  bindings: { state, ...HOME, spareKeys: keysIn, spareValues: valuesIn, rows: READ, ranges: QUADS },
  memory,
  otherWords: 12,
});

export const MERGE = declareKernel({
  shaders,
  name: 'merge',
  constants: [...KEY, 'VALUES'],
  parameters: [...ORDER, 'capacity', 'workgroups'],
  bindings: { state, ...HOME, ...SPARE, oversized: READ },
  otherWords: 8,
});

export const SINGLE = declareKernel({
  shaders,
  name: 'single',
  constants: RANGE,
  parameters: [...KEYED_JOB, 'zero'],
  bindings: { state, ...GIVEN, ...HOME },
  memory,
  otherWords: 12,
});
