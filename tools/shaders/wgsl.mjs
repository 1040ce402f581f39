// Packs each operation's WGSL, and a hash of its code in both languages, into a module of @vrdx/core.
// A bundler keeps only the files of the operations that a program imports, and can load each module apart.
import { createHash } from 'node:crypto';
import { inlined } from './inline.mjs';
import { shorten, shortenDirectives } from './shorten.mjs';
import { filesOf, kernelPaths, minify, readShaders, sharedConstants, writeGenerated } from './sources.mjs';

const minified = new Map(readShaders('wgsl').map(([path]) => [path, inlined(path)]));
const closures = kernelPaths().map((path) => [...filesOf('wgsl', [path]).keys()]);
const shortened = process.env.VRDX_LONG_NAMES ? minified : shorten(minified, closures);

/**
 * @param {string[]} kernels
 * @param {Record<string, number>} shared
 */
function hashOf(kernels, shared) {
  const files = [...filesOf('wgsl', kernels), ...filesOf('glsl', kernels)];
  const code = files.map(([path, source]) => [path, minify(source)]);
  return createHash('sha256')
    .update(JSON.stringify([shared, code]))
    .digest('hex')
    .slice(0, 16);
}

/** Each text once, in the module of the first operation that includes it. Others build on the first two. */
const texts = new Map();
/** Where the sort's lists have each of their texts. */
const inSort = new Map();
const folders = new Set(['job', 'sort', ...kernelPaths().map((path) => path.split('/')[0])]);
for (const folder of folders) {
  const shared = await sharedConstants(folder);
  const kernels = closures.filter(([path]) => path.startsWith(`${folder}/`));
  const declarations = new Map();
  // One that has the sort anyway takes texts from its lists, so that the sort's chunk need not export each.
  const buildsOnSort = folder !== 'sort' && kernels.flat().some((path) => path.startsWith('sort/'));
  const nameOf = (/** @type {string} */ path) => {
    const code = shortened.get(path) ?? '';
    const text = shortenDirectives(code).replace(/\b[A-Z]\w+/g, (name) =>
      name in shared ? `${shared[name]}u` : name,
    );
    const { name, home } = texts.get(text) ?? { name: `file${texts.size}`, home: folder };
    texts.set(text, { name, home });
    if (buildsOnSort && inSort.has(name)) {
      declarations.set('sort', "import { SORT_SHADERS } from './sort.js';");
      return inSort.get(name);
    }
    const own = `export const ${name}: string = ${JSON.stringify(text)};`;
    declarations.set(name, home === folder ? own : `import { ${name} } from './${home}.js';`);
    return name;
  };
  // WGSL takes declarations in any order, and lists in one order compress better.
  const lists = kernels.map(([own, ...included]) => {
    const [kernel, names] = [own.split('/')[1], [own, ...included.sort()].map(nameOf)];
    if (folder === 'sort') {
      for (const [i, name] of names.entries()) inSort.set(name, `SORT_SHADERS.wgsl.${kernel}[${i}]`);
    }
    return `'${kernel}': [${names}]`;
  });
  const module = `import type { Shaders } from '../plan/kernel.js';
${[...declarations.values()].join('\n')}

export const ${folder.replace(/\W/g, '_').toUpperCase()}_SHADERS: Shaders = {
  folder: '${folder}',
  hash: '${hashOf(
    kernels.map(([path]) => path),
    shared,
  )}',
  wgsl: { ${lists.join(', ')} },
};
`;
  writeGenerated(`packages/core/src/generated/${folder}.ts`, module);
}
writeGenerated(
  'packages/core/src/generated/shaders.ts',
  [...folders].map((folder) => `export * from './${folder}.js';\n`).join(''),
);
