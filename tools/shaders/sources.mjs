// Reads the shaders, and writes what is generated from them.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));

/**
 * The text of each file of a language, by its path without the extension: `sort/count`, `lib/key`.
 *
 * @param {'wgsl' | 'glsl'} language
 * @returns {[name: string, text: string][]}
 */
export function readShaders(language) {
  const folder = join(ROOT, 'shaders', language);
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith(`.${language}`))
    .map((file) => file.slice(0, -5).replaceAll('\\', '/'))
    .sort()
    .map((name) => [name, readFileSync(join(folder, `${name}.${language}`), 'utf8')]);
}

/** A kernel is a file directly in an operation's folder. */
export function kernelPaths() {
  return readShaders('wgsl')
    .map(([path]) => path)
    .filter((path) => /^(?!lib\/)[^/]+\/[^/]+$/.test(path));
}

/**
 * These files and all that they include, but for the subgroup library.
 *
 * @param {'wgsl' | 'glsl'} language
 * @param {string[]} paths
 */
export function filesOf(language, paths) {
  const all = new Map(readShaders(language));
  const found = new Map(paths.map((path) => [path, '']));
  for (const path of found.keys()) {
    const text = all.get(path);
    if (text === undefined) throw new Error(`There is no shaders/${language}/${path}.${language}.`);
    found.set(path, text);
    for (const [, name] of text.matchAll(/^\s*#include "?([\w/-]+)/gm)) {
      if (!name.startsWith('vrdx/') && !found.has(name)) found.set(name, '');
    }
  }
  return found;
}

/**
 * The numbers that an operation's planner and kernels share. They are read before the core is compiled, so its
 * constants.ts has to be plain JavaScript too. An operation with none has those of jobs.
 *
 * @param {string} folder
 * @returns {Promise<Record<string, number>>}
 */
export async function sharedConstants(folder) {
  /** @type {(file: string) => string} */
  const urlOf = (file) => {
    const code = readFileSync(file, 'utf8').replace(
      /from '(.*)\.js'/g,
      (_, path) => `from "${urlOf(join(dirname(file), `${path}.ts`))}"`,
    );
    return `data:text/javascript,${encodeURIComponent(code)}`;
  };
  const file = join(ROOT, 'packages/core/src/operations', folder, 'constants.ts');
  return existsSync(file) ? { ...(await import(urlOf(file))) } : sharedConstants('job');
}

/**
 * Drops comments and needless spaces. Each directive keeps a line of its own.
 *
 * @param {string} text
 */
export function minify(text) {
  return text
    .replace(/\/\/.*/g, '')
    .split(/^[ \t]*(#.*?)\s*$/m)
    .map((part, i) => (i % 2 ? part : minifyCode(part)))
    .filter(Boolean)
    .join('\n');
}

/** @param {string} code */
function minifyCode(code) {
  // Spaces stay between two words, and between two operators, which could fuse.
  return code
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/(?<=(.)) (?=(.))/g, (space, before, after) =>
      /^(\w\w|[-+<>=&|/*!]{2})$/.test(before + after) ? space : '',
    )
    .replace(/,([)}])/g, '$1');
}

/**
 * @param {string} path From the root of the repository.
 * @param {string | Uint8Array} content
 */
export function writeGenerated(path, content) {
  const file = join(ROOT, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}
