// Packs the WGSL kernels, with core's constants, into a module of @vrdx/webgpu.
import * as constants from '../../packages/core/dist/plan/constants.js';
import { PARAMETER_NAMES } from '../../packages/core/dist/plan/parameters.js';
import { minify, readShaders, writeGenerated } from './sources.mjs';

const files = readShaders('wgsl').map(([name, text]) => [name, minify(text)]);
const parameters = `struct Parameters{${PARAMETER_NAMES.map((name) => `${name}:u32`).join()}}`;
writeGenerated(
  'packages/webgpu/src/generated/wgsl.ts',
  `export const FILES: Record<string, string> = ${JSON.stringify(Object.fromEntries(files), null, 2)};
export const CONSTANTS: Record<string, number> = ${JSON.stringify({ ...constants })};
export const PARAMETERS: string = '${parameters}';
`,
);
