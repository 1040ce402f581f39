// Packs the native subgroup library, shortened and without its two sizes, into a module of @vrdx/webgpu.
import { matchSourceWgsl } from '../../packages/subgroup/dist/internal.js';
import { shorten } from './shorten.mjs';
import { minify, writeGenerated } from './sources.mjs';

const source = matchSourceWgsl({ workgroupSize: 0, maxSize: 0 }).replace(/const SG_\w+ = 0u;/g, '');
// With no kernels, only local names are shortened.
const [text] = shorten(new Map([['subgroups', minify(source)]]), []).values();
writeGenerated(
  'packages/webgpu/src/generated/subgroups.ts',
  `export const NATIVE_SUBGROUPS: string = '${text}';\n`,
);
