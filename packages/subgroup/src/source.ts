import { flatten } from './dialect.js';
import { featureMacro, GLSL_DIALECT } from './glsl/dialect.js';
import { MATCH_GLSL } from './glsl/match.js';
import { unitsFor } from './operations/index.js';
import { checkOptions, type SubgroupOptions } from './options.js';
import { wgslDialect } from './wgsl/dialect.js';
import { matchSourceWgsl } from './wgsl/match.js';

/**
 * Shader source for the operations and types asked for. WGSL holds directives and goes first in the module;
 * GLSL goes after the `#version` line.
 */
export function subgroupSource(options: SubgroupOptions): string {
  const { language, operations, types, features, ...shape } = checkOptions(options);
  const dialect = language === 'wgsl' ? wgslDialect(!!shape.emulatedSize, features) : GLSL_DIALECT;
  const units = [...flatten(unitsFor(operations, types)).values()];
  const body = units.map((unit) => unit.text(dialect)).join('');
  if (language === 'wgsl') {
    return (features.includes('float16') ? 'enable f16;\n' : '') + matchSourceWgsl(shape) + body;
  }
  const macros = [
    `SG_WORKGROUP_SIZE ${shape.workgroupSize}`,
    shape.emulatedSize ? `SG_EMULATED_SIZE ${shape.emulatedSize}` : `SG_MAX_SIZE ${shape.maxSize}`,
    ...features.map(featureMacro),
  ];
  return macros.map((macro) => `#define ${macro}\n`).join('') + MATCH_GLSL + body;
}
