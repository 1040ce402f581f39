import type { Limits } from '@vrdx/core';
import type { Kernel } from '@vrdx/core/internal';
import { matchSourceWgsl } from '@vrdx/subgroup/internal';
import { CONSTANTS, FILES, PARAMETERS } from './generated/wgsl.js';

/**
 * Resolves the directives of shaders/wgsl: `#include name` (once), `#if NAME` with `#else`, and
 * `#unroll j COUNT`, each closed by `#end`. Compilers leave per-key loops rolled, which costs up to 20%.
 */
function expand(file: string, constants: Record<string, number>, included: Set<string>): string {
  if (included.has(file)) return '';
  included.add(file);
  const lines = FILES[file].split('\n');
  let closer: string | undefined;
  const block = (): string => {
    let text = '';
    for (;;) {
      const line = lines.shift();
      closer = line;
      if (line === undefined || line === '#else' || line === '#end') return text;
      const [directive, name, count] = line.split(' ');
      if (directive === '#include') text += expand(`lib/${name}`, constants, included);
      else if (directive === '#if') {
        const [yes, no] = [block(), closer === '#else' ? block() : ''];
        text += constants[name] ? yes : no;
      } else if (directive === '#unroll') {
        const body = block();
        for (let i = 0; i < (constants[count] ?? +count); i++) text += `{const ${name}=${i}u;${body}}`;
      } else text += `${line}\n`;
    }
  };
  return block();
}

export function kernelSource(
  kernel: Kernel,
  options: { subgroups?: Limits['subgroups']; emulatedSubgroupSize?: number },
): string {
  const constants = { ...CONSTANTS, ...kernel.constants };
  const subgroups = kernel.usesSubgroups
    ? matchSourceWgsl({
        workgroupSize: constants.WORKGROUP_SIZE,
        maxSize: options.subgroups?.max ?? 128,
        emulatedSize: options.emulatedSubgroupSize,
      })
    : '';
  const declarations = Object.entries(constants).map(([name, value]) => `const ${name}=${value}u;`);
  return subgroups + declarations.join('') + PARAMETERS + expand(kernel.name, constants, new Set());
}
