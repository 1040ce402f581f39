// The build writes dist/table.js from the files in data/: see generate.ts.
import type { Published } from './match.js';

export const webgpu: readonly Published[];
export const vulkan: readonly Published[];
