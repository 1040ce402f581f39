import { SEGMENTS_SHADERS as shaders } from '../../generated/shaders.js';
import { declareKernel } from '../../plan/kernel.js';
import { COUNTED, WRITTEN_STATE } from '../job/kernels.js';
import * as sort from '../sort/kernels.js';
import { SAMPLING_WORDS, STATE_WORDS } from './constants.js';

/** `segmentJob` is NO_JOB, or says that the count of segments is in `segmentState`. */
const OFFSETS = [...COUNTED, 'segmentCount', 'segmentJob'] as const;
/** Where `LISTED` is 0, the segments are rows, and the job's count has `unit` items for each. */
const ROWS = ['rowLength', 'unit'] as const;

const state = { access: 'uniform', words: STATE_WORDS } as const;
const READ = { access: 'read' } as const;
const WRITE = { access: 'write' } as const;
const LIST = { access: 'read', when: ['LISTED'] } as const;
const owners = { ...LIST, element: 'vec4' } as const;
const offsets = { state: WRITTEN_STATE, segmentState: READ, segments: { ...READ, long: true } } as const;

export const CLEAR = declareKernel({
  shaders,
  name: 'clear',
  constants: [],
  parameters: ['headWords', 'workgroups'],
  bindings: { state: WRITTEN_STATE, heads: WRITE },
});

export const SURVEY = declareKernel({
  shaders,
  name: 'survey',
  constants: ['INDICES'],
  parameters: [...OFFSETS, 'workgroups'],
  bindings: {
    ...offsets,
    heads: { ...WRITE, element: 'atomic' },
    homeValues: { ...WRITE, long: true, when: ['INDICES'] },
  },
});

export const CUT = declareKernel({
  shaders,
  name: 'cut',
  constants: [],
  parameters: [...OFFSETS, 'stretch', 'capacity', 'tile', 'chunkTiles', 'wholeUpTo'],
  bindings: { ...offsets, pieces: WRITE, owners: { ...WRITE, element: 'vec4' } },
});

/** It can rank by counting where `COUNTS` is 1, and sort as the finish does where `SORTS` is. */
export const PIECE = declareKernel({
  ...sort.SINGLE,
  shaders,
  name: 'piece',
  constants: [...sort.SINGLE.constants, 'LISTED', 'COUNTS', 'SORTS'],
  parameters: [...sort.SINGLE.parameters, ...ROWS],
  bindings: { ...sort.SINGLE.bindings, state, pieces: LIST, heads: LIST },
});

const { findings: _, ...counted } = sort.COUNT.bindings;

export const COUNT = declareKernel({
  ...sort.COUNT,
  shaders,
  constants: [...sort.COUNT.constants, 'LISTED'],
  parameters: [...sort.COUNT.parameters, ...ROWS],
  bindings: { ...counted, state, owners, tileChunks: { ...LIST, ...WRITE } },
});

export const SPINE = declareKernel({
  ...sort.SPINE,
  shaders,
  constants: ['TILE', 'LISTED'],
  parameters: [...COUNTED, 'chunkTiles', ...ROWS],
  bindings: { ...sort.SPINE.bindings, state, owners },
});

export const SCATTER = declareKernel({
  ...sort.SCATTER,
  shaders,
  constants: [...sort.SCATTER.constants, 'LISTED'],
  parameters: [...sort.SCATTER.parameters, ...ROWS],
  bindings: { ...sort.SCATTER.bindings, state, owners, tileChunks: LIST },
});

const ORDER = ['flipLow', 'flipHigh', 'maskLow', 'maskHigh'] as const;
/** What segments/parts/long reads. */
const CHUNKED = [...COUNTED, ...ROWS, 'chunkTiles'] as const;

export const SAMPLE = declareKernel({
  ...sort.SAMPLE,
  shaders,
  constants: [...sort.SAMPLE.constants, 'TILE', 'LISTED'],
  parameters: [...CHUNKED, ...ORDER, 'seed', 'tile', 'wholeUpTo'],
  bindings: { ...sort.SAMPLE.bindings, state, owners, tileChunks: { ...LIST, ...WRITE } },
  otherWords: SAMPLING_WORDS + 4,
});

export const DIVIDE = declareKernel({
  ...sort.DIVIDE,
  shaders,
  constants: [...sort.DIVIDE.constants, 'LISTED'],
  parameters: [...CHUNKED, ...ORDER, 'generate', 'columnWords'],
  bindings: { ...sort.DIVIDE.bindings, owners, tileChunks: LIST },
});

export const RESAMPLE = declareKernel({
  ...sort.RESAMPLE,
  shaders,
  constants: [...sort.RESAMPLE.constants, 'LISTED'],
  parameters: [...CHUNKED, ...ORDER, 'seed', 'parts', 'capacity', 'wholeUpTo', 'columnWords', 'recordWords'],
  bindings: { ...sort.RESAMPLE.bindings, state: WRITTEN_STATE, owners },
  otherWords: 16,
});

export const SUBDIVIDE = declareKernel({
  ...sort.SUBDIVIDE,
  shaders,
  constants: [...sort.SUBDIVIDE.constants, 'LISTED'],
  parameters: [...ORDER, 'generate', 'parts', 'recordWords'],
});

export const PACK = declareKernel({
  ...sort.PACK,
  shaders,
  constants: ['TILE', 'LISTED'],
  parameters: [...CHUNKED, 'parts', 'capacity', 'recordWords'],
  bindings: { ...sort.PACK.bindings, owners },
  otherWords: 776,
});
