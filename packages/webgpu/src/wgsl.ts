import { bindingsOf, type Constants, type Element, type Kernel } from '@vrdx/core/internal';

const TYPES: Record<Element, string> = {
  atomic: 'atomic<u32>',
  key: 'StoredKey',
  unit: 'Unit',
  vec4: 'vec4u',
};
const typeOf = (element?: Element): string => (element ? TYPES[element] : 'u32');

/**
 * The kernel's parameters, bindings and workgroup arrays. `<name>Word(index)` reads a uniform or an atomic binding.
 * What is only read is bound as writable too: it may share its buffer with a range that is written.
 */
function headerOf({ declaration, constants }: Kernel): string {
  let text = `struct Parameters{${declaration.parameters.map((name) => `${name}:u32`)}}`;
  text += '@group(0)@binding(0)var<uniform>parameters:Parameters;';
  for (const [i, [name, { access, element, words = 0 }]] of bindingsOf(declaration, constants).entries()) {
    const reader = (word: string) => `fn ${name}Word(i:u32)->u32{return ${word};}`;
    text += `@group(0)@binding(${i + 1})`;
    if (access === 'uniform') {
      text += `var<uniform>${name}:array<vec4u,${Math.ceil(words / 4)}>;${reader(`${name}[i/4][i%4]`)}`;
    } else {
      text += `var<storage,read_write>${name}:array<${typeOf(element)}>;`;
      if (element === 'atomic') text += reader(`atomicLoad(&${name}[i])`);
    }
  }
  for (const [name, { element, length }] of Object.entries(declaration.memory ?? {})) {
    text += `var<workgroup>${name}:array<${typeOf(element)},${length}>;`;
  }
  return text;
}

/**
 * Resolves the directives of shaders/wgsl: `#include path` (once), `#if NAME` with `#else`, and
 * `#unroll j COUNT`, each closed by `#end`. Compilers leave per-key loops rolled, which costs up to 20%.
 */
function expand(
  files: Record<string, string>,
  path: string,
  constants: Constants,
  included: Set<string>,
): string {
  if (included.has(path)) return '';
  included.add(path);
  const lines = files[path].split('\n');
  let closer: string | undefined;
  const block = (kept: boolean): string => {
    let text = '';
    for (;;) {
      const line = lines.shift();
      closer = line;
      if (line === undefined || line === '#else' || line === '#end') return kept ? text : '';
      const [directive, name, count] = line.split(' ');
      if (directive === '#include') text += kept ? expand(files, name, constants, included) : '';
      else if (directive === '#if') {
        text += block(kept && !!constants[name]);
        if (closer === '#else') text += block(kept && !constants[name]);
      } else if (directive === '#unroll') {
        const body = block(kept);
        for (let i = 0; i < (constants[count] ?? Number.parseInt(count, 10)); i++)
          text += `{const ${name}=${i}u;${body}}`;
      } else text += `${line}\n`;
    }
  };
  return block(true);
}

/** Gives the subgroup library for a workgroup of this size. */
export type SubgroupSource = (workgroupSize: number) => string;

export function kernelSource(kernel: Kernel, subgroupSource: SubgroupSource): string {
  const {
    constants,
    declaration: { shaders },
  } = kernel;
  const subgroups = kernel.usesSubgroups ? subgroupSource(constants.WORKGROUP_SIZE) : '';
  const declarations = Object.entries(constants).map(([name, value]) => `const ${name}=${value}u;`);
  const body = expand(shaders.wgsl, `${shaders.folder}/${kernel.name}`, constants, new Set());
  return subgroups + declarations.join('') + headerOf(kernel) + body;
}
