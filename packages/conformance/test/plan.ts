// Which cases run on which configuration. Compiling kernels is most of the time, so on each backend:
// - every case runs once, and each variant on another configuration;
// - every configuration runs the cases that depend on the subgroup size.
// `npm test` runs the part of this that `isQuick` selects, and `npm run test:full` the rest.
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

/** The cases that run the kernels which rank digits, and so use subgroups. */
const RANKING =
  /^(spineless\/int32-pairs\/(distributions|keys that equal|tile boundaries)|adaptive\/int32-pairs\/(distributions|keys that equal)|segments\/int32-pairs\/mixes|shapes\/int32-pairs\/(largest|smallest) workgroup)/;

const IN_PLACE_OF_RANKING: Partial<Record<ConfigurationName, RegExp>> = {
  // Another compiler has to see every kernel, and this one is slow.
  SwiftShader: QUICK,
  // With the default tuning, vrdx has to notice the lie by itself.
  'the lavapipe that lies': /^(defaults\/int32-pairs\/|spineless\/int32-pairs\/distributions)/,
};

/** The other operations need another compiler, and the lowest limits. */
const ALSO: Partial<Record<ConfigurationName, RegExp>> = {
  SwiftShader: /^around\/|^(segments|top-k)\/int32-pairs\/every type/,
  'default limits': /^(scan|compaction|gather|ranges)\/.*default/,
};

type Run = readonly [ConfigurationName, cases: string[]];

function variantRuns(backend: Backend, width: 32 | 64): Run[] {
  return Object.entries(HOMES[backend])
    .filter(([variant]) => variant.includes(String(width)))
    .map(([variant, name]) => [name, caseNames().filter((each) => each.split('/')[1] === variant)]);
}

function widthRuns(backend: Backend): Run[] {
  return (Object.keys(CONFIGURATIONS) as ConfigurationName[])
    .filter((name) => name !== HOMES[backend]['int32-pairs'])
    .filter((name) => name !== 'default limits' || backend !== 'vulkan')
    .map((name) => {
      const filters = [IN_PLACE_OF_RANKING[name] ?? RANKING, ALSO[name] ?? []].flat();
      return [name, filters.flatMap((filter) => caseNames({ filter }))];
    });
}

/** 32-bit pairs, natively and at one emulated width, without the cases that compile kernels of their own. */
function isQuick(backend: Backend, name: ConfigurationName, each: string): boolean {
  const [area, variant] = each.split('/');
  return (
    [HOMES[backend]['int32-pairs'], '32 emulated lanes'].includes(name) &&
    variant === 'int32-pairs' &&
    !/extreme shapes|^around.*one dimension/.test(each) &&
    !/^(segments|top-k|narrow)\/.*\/(?!mixes|offsets|every type, order and way|plain passes)/.test(each) &&
    !['shapes', 'defaults', 'host', 'limits', 'keep-keys'].includes(area)
  );
}

function describeRuns(backend: Backend, runs: Run[], quick: boolean): void {
  for (const [name, cases] of runs) {
    const chosen = cases.filter((each) => isQuick(backend, name, each) === quick);
    if (!quick || chosen.length) describeCases(backend, name, chosen);
  }
}

export function describeQuick(backend: Backend): void {
  describeRuns(backend, [...variantRuns(backend, 32), ...widthRuns(backend)], true);
}

export function describeVariants(backend: Backend, width: 32 | 64): void {
  describeRuns(backend, variantRuns(backend, width), false);
}

export function describeWidths(backend: Backend): void {
  describeRuns(backend, widthRuns(backend), false);
}
