import type { Limits } from '../device.js';
import { keyBytes, type SortRequest } from '../keys.js';
import type { Tuning } from '../tuning.js';
import { RADIX, SPINE_DIGITS, STORE_LANES } from './constants.js';
import { isSpineless } from './layout.js';
import { counterRows, finishCapacity, scatterArrayWords, tileSize } from './memory.js';
import type { Access, Kernel } from './types.js';

/** What GLSL kernels are specialized by. WGSL ones also get constants that select their text. */
export const KERNEL_CONSTANTS = [
  'WORKGROUP_SIZE',
  'DIVISION',
  'GRID_SIDE',
  'WIDE',
  'FLOAT',
  'HUGE',
  'VALUES',
  'PREFIX',
  'TILE',
  'SLOTS',
  'STORE_STEP',
  'COUNTER_ROWS',
  'MEMORY_WORDS',
  'SLICES',
  'CAPACITY',
  'INDEX_BITS',
  'OWN_BINS',
  'SEGMENTS',
  'SEGMENT',
  'FROM_SPARE',
  'SPINELESS',
  'OWN_DIGITS',
  'ON_TRIAL',
] as const;

export type KernelName =
  | 'setup'
  | 'count'
  | 'spine'
  | 'scatter'
  | 'copy'
  | 'choose'
  | 'sample'
  | 'fit'
  | 'check'
  | 'bounds'
  | 'prefixCount'
  | 'prefixScatter'
  | 'finish'
  | 'finishFromSpare';

export type Kernels = Readonly<Record<KernelName, Kernel>>;

/** GPUs write memory in sectors of 32 bytes. */
const SECTOR_WORDS = 8;

/** A kernel gets only the constants that it reads, so that sorters share as many pipelines as they can. */
export function kernelsFor(request: SortRequest, tuning: Tuning, limits: Limits): Kernels {
  const bytes = keyBytes(request.keyType);
  const VALUES = Number(request.values !== 'none');
  const arrays = 2 + 2 * VALUES;
  const upTo = (size: number) => ({ WORKGROUP_SIZE: Math.min(size, limits.workgroupSize & -32) });
  const kernel = (name: string, buffers: number, constants: Kernel['constants']): Kernel => ({
    name,
    constants: { ...constants, GRID_SIDE: gridSide(limits) },
    access: [constants.WRITES_STATE ? 'write' : 'uniform', ...Array<Access>(buffers).fill('write')],
    usesSubgroups: constants.SUBGROUPS === 1,
  });

  const key = {
    WIDE: Number(bytes === 8),
    FLOAT: Number(request.keyType[0] === 'f'),
    HUGE: Number(request.maxCount * bytes >= 2 ** 31),
  };
  const tile = {
    ...key,
    WORKGROUP_SIZE: tuning.workgroupSize,
    DIVISION: tuning.partitionDivision,
    TILE: tileSize(tuning),
    SLOTS: tuning.partitionDivision,
  };
  const spineless = isSpineless(request, tuning);
  const STORE_STEP = STORE_LANES - (tuning.writes === 'sectors' ? SECTOR_WORDS - 1 : 0);
  const scatter = {
    ...tile,
    VALUES,
    STORE_STEP,
    SLOTS: Math.ceil((tuning.partitionDivision * STORE_LANES) / STORE_STEP),
    SPINELESS: Number(spineless),
    SLICES: (spineless && Math.floor(tuning.workgroupSize / RADIX)) || 1,
    OWN_DIGITS: Math.ceil(RADIX / tuning.workgroupSize),
    SUBGROUPS: Number(tuning.ranking === 'subgroup'),
    COUNTER_ROWS: counterRows(tuning, limits),
    MEMORY_WORDS: scatterArrayWords(tuning, limits),
  };
  const segments = tuning.finishWorkgroupSize > 256 ? 32 : 16;
  const finish = {
    ...key,
    VALUES,
    WORKGROUP_SIZE: tuning.finishWorkgroupSize,
    DIVISION: tuning.finishDivision,
    CAPACITY: finishCapacity(tuning),
    INDEX_BITS: 32 - Math.clz32(finishCapacity(tuning)),
    // Odd. A longer sorting window copes with fuller bins.
    OWN_BINS: Math.min(tuning.finishDivision - 2, 20 - tuning.finishDivision),
    SEGMENTS: segments,
    SEGMENT: tuning.finishWorkgroupSize / segments,
  };
  const spine = upTo(256);
  const decides = { ...key, WRITES_STATE: 1 };

  return {
    setup: { ...kernel('setup', 1, { WRITES_STATE: 1, WORKGROUP_SIZE: 1 }), access: ['write', 'read'] },
    count: kernel('count', 2, { ...tile, PREFIX: 0 }),
    spine: kernel('spine', 1, { ...spine, SLICES: spine.WORKGROUP_SIZE / SPINE_DIGITS }),
    scatter: kernel('scatter', 1 + arrays, { ...scatter, PREFIX: 0 }),
    copy: kernel('copy', arrays, { ...key, ...upTo(512), FLOAT: 0, VALUES }),
    choose: kernel('choose', 1, { ...upTo(256), WRITES_STATE: 1 }),
    sample: kernel('sample', 2, { ...key, ...upTo(256) }),
    fit: kernel('fit', 1, { ...decides, ...upTo(1024) }),
    check: kernel('check', 2, { ...decides, ...upTo(256), ATOMIC_WORK: 1 }),
    bounds: kernel('bounds', 2, { ...decides, ...upTo(64) }),
    prefixCount: kernel('count', 2, { ...tile, PREFIX: 1 }),
    prefixScatter: kernel('scatter', 1 + arrays, { ...scatter, PREFIX: 1 }),
    finish: kernel('finish', 1 + arrays, { ...finish, FROM_SPARE: 0 }),
    finishFromSpare: kernel('finish', 1 + arrays, { ...finish, FROM_SPARE: 1 }),
  };
}

/** Workgroups are numbered along x, then y, then z, in rows of this length. */
export function gridSide(limits: Limits): number {
  return Math.min(limits.workgroupsPerDimension, 65535);
}
