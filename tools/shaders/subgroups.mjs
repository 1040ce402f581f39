// Packs what the kernels use of the native subgroup library, shortened and without its two sizes, into a module of
// @vrdx/webgpu.
import { matchSourceWgsl } from '../../packages/subgroup/dist/internal.js';
import { shorten } from './shorten.mjs';
import { minify, readShaders, writeGenerated } from './sources.mjs';

const kernels = readShaders('wgsl')
  .map(([, text]) => minify(text))
  .join('\n');

/** Keeps the members of `SgMatch` that a kernel reads from a variable. @param {string} library */
function withUsedMembers(library) {
  const variables = Array.from(kernels.matchAll(/(\w+)=sg_match\(/g), ([, name]) => name);
  const members = library.match(/(?<=struct SgMatch\{)[^}]+/)?.[0].split(',') ?? [];
  const used = members.map((member) =>
    variables.some((name) => kernels.includes(`${name}.${member.split(':')[0]}`)),
  );
  return library.replace(/(?<=struct SgMatch\{)[^}]+|(?<=return SgMatch\()[^;]+(?=\);)/g, (list) =>
    list
      .split(',')
      .filter((_, i) => used[i])
      .join(),
  );
}

/** @param {string} library @returns {string} */
function withUsedFunctions(library) {
  const parts = library.split(/(?=\b(?:fn|struct) )/);
  const isCalled = (/** @type {string} */ part) => {
    const name = part.match(/^fn (\w+\()/)?.[1];
    return !name || [kernels, ...parts].some((other) => other !== part && other.includes(name));
  };
  return parts.every(isCalled) ? library : withUsedFunctions(parts.filter(isCalled).join(''));
}

const source = matchSourceWgsl({ workgroupSize: 0, maxSize: 0 }).replace(/const SG_\w+ = 0u;/g, '');
// With no kernels, only local names are shortened.
const [text] = shorten(
  new Map([['subgroups', withUsedFunctions(withUsedMembers(minify(source)))]]),
  [],
).values();
writeGenerated(
  'packages/webgpu/src/generated/subgroups.ts',
  `export const NATIVE_SUBGROUPS: string = '${text}';\n`,
);
