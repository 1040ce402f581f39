// Packs each operation's WGSL, and a hash of its code in both languages, into a module of @vrdx/core.
// A bundler keeps only the files of the operations that a program imports.
import { createHash } from 'node:crypto';
import { shorten } from './shorten.mjs';
import { filesOf, kernelPaths, minify, readShaders, sharedConstants, writeGenerated } from './sources.mjs';

const minified = new Map(readShaders('wgsl').map(([path, code]) => [path, minify(code)]));
const closures = kernelPaths().map((path) => [...filesOf('wgsl', [path]).keys()]);
const shortened = process.env.VRDX_LONG_NAMES ? minified : shorten(minified, closures);

/** Each text once, whichever operations include it. */
const texts = new Map();
let exported = '';
for (const folder of new Set(kernelPaths().map((path) => path.split('/')[0]))) {
  const shared = await sharedConstants(folder);
  const kernels = kernelPaths().filter((path) => path.startsWith(`${folder}/`));
  const [wgsl, glsl] = [filesOf('wgsl', kernels), filesOf('glsl', kernels)];
  const code = [...wgsl, ...glsl].map(([path, source]) => [path, minify(source)]);
  const hash = createHash('sha256')
    .update(JSON.stringify([shared, code]))
    .digest('hex')
    .slice(0, 16);
  const files = [...wgsl.keys()].map((path) => {
    const text = shortened
      .get(path)
      ?.replace(/\b[A-Z]\w+/g, (name) => (name in shared ? `${shared[name]}u` : name));
    if (!texts.has(text)) texts.set(text, `file${texts.size}`);
    return `'${path}': ${texts.get(text)}`;
  });
  exported += `
export const ${folder.replace(/\W/g, '_').toUpperCase()}_SHADERS: Shaders = {
  folder: '${folder}',
  hash: '${hash}',
  wgsl: { ${files.join(', ')} },
};
`;
}
writeGenerated(
  'packages/core/src/generated/shaders.ts',
  `import type { Shaders } from '../plan/kernel.js';

${[...texts].map(([text, name]) => `const ${name} = ${JSON.stringify(text)};\n`).join('')}${exported}`,
);
