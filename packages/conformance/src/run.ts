import type { Backend, Limits } from '@vrdx/core';
import type { Case, Shape } from './case.js';
import { largeCases } from './cases/defaults.js';
import { HOST_CASES, type HostSorts } from './cases/host.js';
import { Random } from './random.js';
import { CASES } from './suite.js';
import { watch } from './watch.js';

export interface CaseResult {
  readonly name: string;
  readonly milliseconds: number;
  /** Absent when the case passed. */
  readonly error?: string;
}

export interface Report {
  readonly passed: number;
  readonly failed: number;
  readonly results: readonly CaseResult[];
}

export interface RunOptions {
  /** Selects cases by name. */
  readonly filter?: Pick<RegExp, 'test'>;
  /** Gives other inputs. */
  readonly seed?: string;
  onResult?(result: CaseResult, done: number, total: number): unknown;
}

export interface ConformanceOptions extends RunOptions {
  /** Over small shapes that any device runs, with the subgroup ranking where the device has subgroups. */
  readonly shape?: Partial<Shape>;
  /** Adds the cases with millions of keys, which need a hardware GPU. */
  readonly large?: boolean;
}

export function reportOf(results: readonly CaseResult[]): Report {
  const failed = results.filter(({ error }) => error !== undefined).length;
  return { passed: results.length - failed, failed, results };
}

async function runCases<Given>(
  cases: readonly Case<Given & { random: Random }>[],
  given: Given,
  { filter, seed = '', onResult }: RunOptions = {},
): Promise<Report> {
  const chosen = cases.filter(({ name }) => filter?.test(name) ?? true);
  const results: CaseResult[] = [];
  for (const { name, run } of chosen) {
    const start = Date.now();
    const failure = await run({ ...given, random: new Random(name + seed) }).then(
      () => undefined,
      (error) => ({ error: error instanceof Error ? error.message : String(error) }),
    );
    const result = { name, milliseconds: Date.now() - start, ...failure };
    results.push(result);
    await onResult?.(result, results.length, chosen.length);
  }
  return reportOf(results);
}

function smallShape({ subgroups }: Limits): Shape {
  return {
    ranking: subgroups ? 'subgroup' : 'barrier',
    workgroupSize: subgroups ? Math.max(32, Math.min(2 * subgroups.max, 128)) : 64,
    partitionDivision: 3,
    finishWorkgroupSize: 64,
    finishDivision: 5,
  };
}

const casesFor = (large?: boolean): readonly Case[] => (large ? [...CASES, ...largeCases] : CASES);

export function caseNames({ filter, large }: ConformanceOptions = {}): string[] {
  return casesFor(large)
    .map(({ name }) => name)
    .filter((name) => filter?.test(name) ?? true);
}

export function runConformance(backend: Backend, options: ConformanceOptions = {}): Promise<Report> {
  const shape = { ...smallShape(backend.info.limits), ...options.shape };
  return runCases(casesFor(options.large), { backend: watch(backend), shape }, options);
}

/** The cases for host arrays alone, which also apply where there is no GPU. */
export function runHostConformance(host: HostSorts, options?: RunOptions): Promise<Report> {
  return runCases(HOST_CASES, { host }, options);
}
