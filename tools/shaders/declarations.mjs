// Finds the kernels that the built core declares. Run as a script, it fails on one that a device could not run.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { filesOf, kernelPaths, ROOT, sharedConstants } from './sources.mjs';

/** @typedef {import('../../packages/core/dist/plan/kernel.js').KernelDeclaration} KernelDeclaration */

/** What every Vulkan device has, and a WebGPU device with default limits. */
const [PUSH_CONSTANT_WORDS, STORAGE_BUFFERS] = [32, 8];

/** The builder gives every kernel these. */
export const COMMON_CONSTANTS = ['WORKGROUP_SIZE', 'GRID_SIDE', 'HUGE'];

/** @returns {Promise<Map<string, KernelDeclaration>>} By the path of its shader. */
export async function readDeclarations() {
  const declarations = new Map();
  for (const path of kernelPaths()) {
    const [folder, name] = path.split('/');
    const file = join(ROOT, 'packages/core/dist/operations', folder, 'kernels.js');
    const exported = existsSync(file) ? Object.values(await import(pathToFileURL(file).href)) : [];
    const declaration = exported.find((each) => each.shaders?.folder === folder && each.name === name);
    if (!declaration) throw new Error(`operations/${folder}/kernels.ts does not declare the kernel ${name}.`);
    declarations.set(path, declaration);
  }
  return declarations;
}

/**
 * @param {KernelDeclaration} declaration
 * @param {string} wgsl Its shader, with all that it includes.
 * @param {Record<string, number>} shared
 * @returns {string[]}
 */
export function problemsOf({ constants, parameters, bindings }, wgsl, shared) {
  const code = wgsl.replace(/\/\/.*/g, '');
  const bound = Object.entries(bindings);
  const problems = [];
  // An address takes two words, and starts on an even one.
  const words = 2 * Math.ceil(parameters.length / 2) + 2 * bound.length;
  if (words > PUSH_CONSTANT_WORDS)
    problems.push(`it needs ${words} of ${PUSH_CONSTANT_WORDS} push constant words`);
  const storage = bound.filter(([, { access }]) => access !== 'uniform').length;
  if (storage > STORAGE_BUFFERS) problems.push(`it binds ${storage} of ${STORAGE_BUFFERS} storage buffers`);

  const known = [...COMMON_CONSTANTS, ...constants, ...Object.keys(shared)];
  const tested = [...code.matchAll(/#(?:if|unroll \w+) ([A-Za-z]\w*)/g)].map(([, name]) => name);
  for (const name of new Set([...tested, ...bound.flatMap(([, { when = [] }]) => when)])) {
    if (!known.includes(name)) problems.push(`it does not declare the constant ${name}`);
  }
  // WebGPU binds them all as writable, so no compiler notices.
  for (const [name, { access }] of bound) {
    const store = new RegExp(`^\\s*${name}\\[.*\\] [-+|&^]?= |atomic(?!Load)\\w+\\(&${name}\\[`, 'm');
    if (access === 'read' && store.test(code)) problems.push(`it writes ${name}, which it declares as read`);
  }
  return problems;
}

if (process.argv[1]?.endsWith('declarations.mjs')) {
  for (const [path, declaration] of await readDeclarations()) {
    const wgsl = [...filesOf('wgsl', [path]).values()].join('\n');
    const problems = problemsOf(declaration, wgsl, await sharedConstants(declaration.shaders.folder));
    if (problems.length) throw new Error(`The kernel ${path} is wrong: ${problems.join('; ')}.`);
  }
}
