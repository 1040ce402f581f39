import type { Backend, Limits } from '@vrdx/core';
import type { Case, Shape } from './case.js';
import { Random } from './random.js';
import { CASES } from './suite.js';
import { watch } from './watch.js';

/** The cases that a software driver can run. */
export const SMALL = /^(?!hardware\/|large\/)/;

/** Takes each path once, with few kernels to compile. */
export const QUICK =
  /^((single|plain|spineless)\/int32-pairs\/every type|skipping\/int32-pairs\/every set|adaptive\/int32-pairs\/(spreads skewed|merges parts))/;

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

export interface ConformanceOptions {
  /** Selects cases by name. The default is `SMALL`. */
  readonly filter?: Pick<RegExp, 'test'>;
  /** Gives other inputs. */
  readonly seed?: string;
  onResult?(result: CaseResult, done: number, total: number): unknown;
  /** Over small shapes that any device runs, with the subgroup ranking where the device has subgroups. */
  readonly shape?: Partial<Shape>;
}

export function reportOf(results: readonly CaseResult[]): Report {
  const failed = results.filter(({ error }) => error !== undefined).length;
  return { passed: results.length - failed, failed, results };
}

function smallShape({ subgroups }: Limits): Shape {
  return {
    ranking: subgroups ? 'subgroup' : 'barrier',
    workgroupSize: subgroups ? Math.max(32, Math.min(2 * subgroups.max, 128)) : 64,
    partitionDivision: 3,
    writes: 'striped',
    finishWorkgroupSize: 64,
    finishDivision: 5,
  };
}

function chosenCases({ filter = SMALL }: ConformanceOptions): Case[] {
  return CASES.filter(({ name }) => filter.test(name));
}

export function caseNames(options: ConformanceOptions = {}): string[] {
  return chosenCases(options).map(({ name }) => name);
}

export async function runConformance(backend: Backend, options: ConformanceOptions = {}): Promise<Report> {
  const shape = { ...smallShape(backend.info.limits), ...options.shape };
  const watched = watch(backend);
  const chosen = chosenCases(options);
  const results: CaseResult[] = [];
  for (const { name, run } of chosen) {
    const start = Date.now();
    const failure = await run({
      backend: watched,
      shape,
      random: new Random(name + (options.seed ?? '')),
    }).then(
      () => undefined,
      (error) => ({ error: error instanceof Error ? error.message : String(error) }),
    );
    const result = { name, milliseconds: Date.now() - start, ...failure };
    results.push(result);
    await options.onResult?.(result, results.length, chosen.length);
  }
  return reportOf(results);
}
