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

/** An `#if` or an `#unroll` that holds no other, as the build writes them: `?NAME yes"no$`, `#j COUNT body$`. */
const INNERMOST = /(?:\?|#(\w+) )(\w+) ([^?#"$]*)"?([^?#$]*)\$/g;

/** Compilers leave per-key loops rolled, which costs up to 20%. */
function expand(code: string, constants: Constants): string {
  const expanded = code.replace(INNERMOST, (_, index, name, body, otherwise) => {
    const length = constants[name] ?? Number.parseInt(name, 10);
    if (!index) return ` ${length ? body : otherwise} `;
    return Array.from({ length }, (_, i) => `{const ${index}=${i}u;${body}}`).join('');
  });
  return expanded === code ? code : expand(expanded, constants);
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
  const body = expand(shaders.wgsl[kernel.name].join(''), constants);
  return subgroups + declarations.join('') + headerOf(kernel) + body;
}
