// Names the kernels' code, so that a profile can say what it was measured with.
import { createHash } from 'node:crypto';
import { minify, readShaders, writeGenerated } from './sources.mjs';

const code = [...readShaders('wgsl'), ...readShaders('glsl')].map(([name, text]) => [name, minify(text)]);
const hash = createHash('sha256').update(JSON.stringify(code)).digest('hex').slice(0, 16);
writeGenerated('packages/core/src/generated/hash.ts', `export const KERNEL_HASH: string = '${hash}';\n`);
