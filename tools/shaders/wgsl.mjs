// Packs each operation's WGSL, and a hash of its code in both languages, into a module of @vrdx/core.
// A bundler keeps only the files of the operations that a program imports.
import { createHash } from 'node:crypto';
import { filesOf, kernelPaths, minify, readShaders, writeGenerated } from './sources.mjs';

/** @param {string} path */
const identifier = (path) => path.replace(/\W/g, '_');

let text = "import type { Shaders } from '../plan/kernel.js';\n\n";
for (const [path, code] of readShaders('wgsl')) {
  text += `const ${identifier(path)} = ${JSON.stringify(minify(code))};\n`;
}
for (const folder of new Set(kernelPaths().map((path) => path.split('/')[0]))) {
  const kernels = kernelPaths().filter((path) => path.startsWith(`${folder}/`));
  const [wgsl, glsl] = [filesOf('wgsl', kernels), filesOf('glsl', kernels)];
  const code = [...wgsl, ...glsl].map(([path, source]) => [path, minify(source)]);
  const hash = createHash('sha256').update(JSON.stringify(code)).digest('hex').slice(0, 16);
  const files = [...wgsl.keys()].map((path) => `'${path}': ${identifier(path)}`);
  text += `
export const ${identifier(folder).toUpperCase()}_SHADERS: Shaders = {
  folder: '${folder}',
  hash: '${hash}',
  wgsl: { ${files.join(', ')} },
};
`;
}
writeGenerated('packages/core/src/generated/shaders.ts', text);
