import type { ScalarType, SubgroupFeature } from '../catalog.js';
import { block, type Dialect, type Scalar, widened } from '../dialect.js';

/** `$` stands for the operand. */
type Spelling = readonly [name: string, vector: string, toBits: string, fromBits: string];

const SPELLINGS: Readonly<Record<ScalarType, Spelling>> = {
  i8: ['int8_t', 'i8vec', 'uint(int($))', 'int8_t($)'],
  u8: ['uint8_t', 'u8vec', 'uint($)', 'uint8_t($)'],
  i16: ['int16_t', 'i16vec', 'uint(int($))', 'int16_t($)'],
  u16: ['uint16_t', 'u16vec', 'uint($)', 'uint16_t($)'],
  f16: ['float16_t', 'f16vec', 'packFloat2x16(f16vec2($, 0))', 'unpackFloat2x16($).x'],
  i32: ['int', 'ivec', 'uint($)', 'int($)'],
  u32: ['uint', 'uvec', '$', '$'],
  f32: ['float', 'vec', 'floatBitsToUint($)', 'uintBitsToFloat($)'],
  i64: ['int64_t', 'i64vec', 'uvec2(unpackInt2x32($))', 'packInt2x32(ivec2($))'],
  u64: ['uint64_t', 'u64vec', 'unpackUint2x32($)', 'packUint2x32($)'],
  f64: ['double', 'dvec', 'unpackDouble2x32($)', 'packDouble2x32($)'],
};

function scalar(type: ScalarType, declared = false): Scalar {
  if (!declared && type.endsWith('64')) {
    return { ...scalar('u32'), name: 'uvec2', vector: (length) => `uvec2[${length}]` };
  }
  if (!declared && !type.endsWith('32')) return widened(type, scalar);
  const [name, vector, toBits, fromBits] = SPELLINGS[type];
  return {
    name,
    vector: (length) => `${vector}${length}`,
    toBits: (value) => toBits.replace('$', value),
    fromBits: (bits) => fromBits.replace('$', bits),
  };
}

export function featureMacro(feature: SubgroupFeature): string {
  return `SG_${feature.toUpperCase()}`;
}

/** The preprocessor makes every choice, so that the shipped files and generated source are the same text. */
export const GLSL_DIALECT: Dialect = {
  language: 'glsl',
  word: 'uint',
  pair: 'uvec2',
  mask: 'uvec4',
  workgroupBarrier: 'barrier();',
  scalar,
  fn(name, parameters, returns, body) {
    const list = Object.entries(parameters).map(([parameter, type]) => `${type} ${parameter}`);
    return block(`${returns} ${name}(${list.join(', ')})`, body);
  },
  variable: (type, name, value) => `${type} ${name} = ${value};`,
  alias: (name, type) => `#define ${name} ${type}\n`,
  workgroupWords: (name, length) => `shared uint ${name}[${length}];\n`,
  choose: (condition, yes, no) => `(${condition} ? ${yes} : ${no})`,
  extension: (feature) =>
    `#ifndef SG_EMULATED_SIZE\n#extension GL_KHR_shader_subgroup_${feature} : require\n#endif\n`,
  byForm: (native, emulated) => `#ifdef SG_EMULATED_SIZE\n${emulated}#else\n${native}#endif\n`,
  byFeature: (feature, text) => `#ifdef ${featureMacro(feature)}
#extension GL_EXT_shader_explicit_arithmetic_types_${feature} : require
${text(true)}#else
${text(false)}#endif
`,
};
