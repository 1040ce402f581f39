import type { Limits } from './device.js';

/** A threshold that no count reaches. */
export const NEVER = 0xffffffff;

export interface Parameter {
  /**
   * A `ranking` is `subgroup` or `barrier`. A `workgroup` is a number of invocations, which the device limits.
   * `from` and `upTo` are counts at which a plan changes; each includes the count that it names.
   */
  readonly kind: 'choice' | 'ranking' | 'number' | 'workgroup' | 'from' | 'upTo';
  /** The values that the tuner tries. With no `range`, no others are valid. */
  readonly search: readonly (number | string)[];
  /** Valid values are `min + i * step`, up to `max`. */
  readonly range?: readonly [min: number, max: number, step: number];
}

export type Parameters<Tuning> = Readonly<Record<keyof Tuning, Parameter>>;

/** The shape of a kernel that takes a tile at a time. */
export interface TileTuning {
  /** Invocations in a workgroup. */
  readonly workgroupSize: number;
  /** Items for each invocation. Times `workgroupSize`, it is the tile. */
  readonly division: number;
}

export function tileShape({ workgroupSize, division }: TileTuning) {
  return { WORKGROUP_SIZE: workgroupSize, DIVISION: division, TILE: workgroupSize * division };
}

export const RANKING: Parameter = { kind: 'ranking', search: ['subgroup', 'barrier'] };

export function threshold(kind: 'from' | 'upTo', ...search: number[]): Parameter {
  return { kind, search, range: [0, NEVER, 1] };
}

export function workgroup(...search: number[]): Parameter {
  return { kind: 'workgroup', search, range: [32, 1024, 32] };
}

function valueProblem(
  { kind, search, range }: Parameter,
  value: unknown,
  limits: Limits,
): string | undefined {
  if (!range) return search.includes(value as string) ? undefined : `use ${search.join(' or ')}`;
  const [min, , step] = range;
  const max = Math.min(range[1], kind === 'workgroup' ? limits.workgroupSize : NEVER);
  if (typeof value === 'number' && value >= min && value <= max && (value - min) % step === 0) return;
  return `use ${min} to ${max} in steps of ${step}`;
}

/** What is wrong with any one parameter, if anything is. */
export function parameterProblem(
  parameters: Readonly<Record<string, Parameter>>,
  tuning: object,
  limits: Limits,
): string | undefined {
  for (const [name, value] of Object.entries(tuning)) {
    if (!Object.hasOwn(parameters, name)) {
      return `there is no parameter ${name}; use ${Object.keys(parameters).join(', ')}`;
    }
    const problem = valueProblem(parameters[name], value, limits);
    if (problem) return `${name} is ${typeof value === 'string' ? `'${value}'` : String(value)}; ${problem}`;
    if (parameters[name].kind === 'ranking' && value === 'subgroup' && !limits.subgroups) {
      return `the device has no working subgroups; use ${name} 'barrier'`;
    }
  }
}

/** `remedy` names the parameters to lower. A tuning that lacks some has no known size, and no problem. */
export function memoryProblem(bytes: number, limits: Limits, remedy: string): string | undefined {
  if (Number.isNaN(bytes) || bytes <= limits.workgroupMemory) return;
  return `it needs ${bytes} bytes of workgroup memory and the device has ${limits.workgroupMemory}; lower ${remedy}`;
}
