import { CHUNKS_SHADERS } from '../../generated/shaders.js';
import { declareKernel } from '../../plan/kernel.js';
import { COUNTED, READ_STATE } from '../job/kernels.js';

/** What both passes of a reduce-then-scan declare, for lib/chunks. */
export const PASS = {
  constants: ['DIVISION', 'TILE', 'MEMORY_WORDS'],
  parameters: [...COUNTED, 'chunks'],
  bindings: { state: READ_STATE, sums: { access: 'write' } },
  memory: { memory: { length: 'MEMORY_WORDS', element: 'atomic' } },
} as const;

/** The second pass also scans its tiles, and writes the total. */
export const SECOND_PASS = {
  ...PASS,
  constants: [...PASS.constants, 'RAKED', 'SEGMENTS', 'SEGMENT'],
  parameters: [...PASS.parameters, 'word'],
  bindings: { ...PASS.bindings, total: { access: 'write' } },
} as const;

export const REPORT = declareKernel({
  shaders: CHUNKS_SHADERS,
  name: 'report',
  constants: [],
  // Where `summed` is 0, no pass ran and the total is 0.
  parameters: ['summed', 'word', 'workgroupSize'],
  bindings: { sums: { access: 'read' }, result: { access: 'write' } },
});
