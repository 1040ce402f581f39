import type { ScalarType, SubgroupFeature } from '../catalog.js';
import { block, type Dialect, type Scalar, widened } from '../dialect.js';

const same = (text: string): string => text;

function scalar(type: ScalarType, declared = false): Scalar {
  if (type.endsWith('64')) {
    return { name: 'vec2u', vector: (length) => `array<vec2u, ${length}>`, toBits: same, fromBits: same };
  }
  const own = { name: type, vector: (length: number) => `vec${length}<${type}>` };
  if (type === 'u32') return { ...own, toBits: same, fromBits: same };
  if (type.endsWith('32')) {
    return {
      ...own,
      toBits: (value) => `bitcast<u32>(${value})`,
      fromBits: (bits) => `bitcast<${type}>(${bits})`,
    };
  }
  if (type === 'f16' && declared) {
    return {
      ...own,
      toBits: (value) => `bitcast<u32>(vec2h(${value}, 0))`,
      fromBits: (bits) => `bitcast<vec2h>(${bits}).x`,
    };
  }
  return widened(type, scalar);
}

export function wgslDialect(emulated: boolean, features: readonly SubgroupFeature[]): Dialect {
  return {
    language: 'wgsl',
    word: 'u32',
    pair: 'vec2u',
    mask: 'vec4u',
    workgroupBarrier: 'workgroupBarrier();',
    scalar,
    fn(name, parameters, returns, body) {
      const list = Object.entries(parameters).map(([parameter, type]) => `${parameter}: ${type}`);
      return block(`fn ${name}(${list.join(', ')}) -> ${returns}`, body);
    },
    variable: (type, name, value) => `var ${name}: ${type} = ${value};`,
    alias: (name, type) => `alias ${name} = ${type};\n`,
    workgroupWords: (name, length) => `var<workgroup> ${name}: array<u32, ${length}>;\n`,
    choose: (condition, yes, no) => `select(${no}, ${yes}, ${condition})`,
    extension: () => '',
    byForm: (nativeText, emulatedText) => (emulated ? emulatedText : nativeText),
    byFeature: (feature, text) => text(features.includes(feature)),
  };
}
