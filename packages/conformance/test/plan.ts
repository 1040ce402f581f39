// Which cases run on which configuration. Compiling kernels is most of the time, so on each backend:
// - every case runs once, and each variant on another configuration;
// - every configuration runs the cases that depend on the subgroup size.
import { caseNames, QUICK } from '@vrdx/conformance';
import type { Setup } from '../dist/node/setup.js';
import { CONFIGURATIONS, type ConfigurationName, describeCases } from './matrix.ts';

type Backend = Setup['backend'];

export const HOMES: Record<Backend, Record<string, ConfigurationName>> = {
  webgpu: {
    'int32-keys': '64 emulated lanes',
    'int32-pairs': 'lavapipe at 8 lanes',
    'float32-keys': 'lavapipe at 4 lanes',
    'float32-pairs': 'default limits',
    'int64-keys': '128 emulated lanes',
    'int64-pairs': '32 emulated lanes',
    'float64-keys': 'no subgroups',
    'float64-pairs': 'lavapipe at 16 lanes',
  },
  vulkan: {
    'int32-keys': 'lavapipe at 8 lanes',
    'int32-pairs': 'lavapipe at 16 lanes',
    'float32-keys': '128 emulated lanes',
    'float32-pairs': '32 emulated lanes',
    'int64-keys': 'lavapipe at 4 lanes',
    'int64-pairs': 'no subgroups',
    'float64-keys': '64 emulated lanes',
    'float64-pairs': 'lavapipe at 4 lanes',
  },
};

/** Only the scatter uses subgroups. */
const RANKING =
  /^(spineless\/int32-pairs\/(distributions|keys that equal|tile boundaries)|shapes\/int32-pairs\/(largest|smallest) workgroup)/;

const IN_PLACE_OF_RANKING: Partial<Record<ConfigurationName, RegExp>> = {
  // Another compiler has to see every kernel, and this one is slow.
  SwiftShader: QUICK,
  // With the default tuning, vrdx has to notice the lie by itself.
  'the lavapipe that lies': /^(defaults\/int32-pairs\/|spineless\/int32-pairs\/distributions)/,
};

export function describeVariants(backend: Backend, width: 32 | 64): void {
  for (const [variant, name] of Object.entries(HOMES[backend])) {
    const names = caseNames().filter((each) => each.split('/')[1] === variant);
    if (variant.includes(String(width))) describeCases(backend, name, names);
  }
}

export function describeWidths(backend: Backend): void {
  for (const name of Object.keys(CONFIGURATIONS) as ConfigurationName[]) {
    if (name === HOMES[backend]['int32-pairs'] || (name === 'default limits' && backend === 'vulkan'))
      continue;
    describeCases(backend, name, caseNames({ filter: IN_PLACE_OF_RANKING[name] ?? RANKING }));
  }
}
