import type { KeyType, Limits, Tuning } from '@vrdx/core';
import {
  defaultTuning,
  dispatchesOf,
  keyBytes,
  PARAMETERS,
  planFits,
  planSort,
  type SortRequest,
  tuningProblem,
  widenFinish,
} from '@vrdx/core/internal';

export type Name = keyof Tuning;

/** Parameters that shape a kernel: invocations, keys for each, and any others. Each shape needs a compile. */
export type ShapeNames = readonly [size: Name, division: Name, ...others: Name[]];
export const TILE: ShapeNames = ['workgroupSize', 'partitionDivision', 'ranking'];
export const FINISH: ShapeNames = ['finishWorkgroupSize', 'finishDivision'];
export const WRITES: readonly Name[] = ['writes'];
export const PARTS: readonly Name[] = ['partsPerRange'];

export const NAMES = Object.keys(PARAMETERS) as Name[];
/** Every other parameter that core declares: the algorithm and its thresholds. */
export const POLICY = NAMES.filter((name) => ![...TILE, ...FINISH, ...WRITES, ...PARTS].includes(name));

/** The ways to sort, each by a kernel that it alone runs. */
const WAYS = { single: 'single', plain: 'scatter', adaptive: 'divide' } as const;
export type Way = keyof typeof WAYS;

export function requestFor(keyType: KeyType, values: boolean, maxCount: number): SortRequest {
  const bits = [0, 8 * keyBytes(keyType)] as const;
  return { keyType, maxCount, values: values ? 'u32' : 'none', order: 'ascending', bits };
}

/** `into`, with the named parameters of `from`. */
export function graft(into: Tuning, from: Tuning, names: readonly Name[]): Tuning {
  return { ...into, ...Object.fromEntries(names.map((name) => [name, from[name]])) };
}

export function agree(a: Tuning, b: Tuning, names: readonly Name[]): boolean {
  return names.every((name) => a[name] === b[name]);
}

/** The values to try at this count, nearest to the current one first. */
function valuesNear(name: Name, current: number | string, count: number): (number | string)[] {
  const { kind, search } = PARAMETERS[name];
  if (typeof current === 'string') return [...new Set([current, ...search])];
  const distance = (value: number): number => Math.abs(Math.log((value + 1) / (current + 1)));
  const values = [...new Set([current, ...(search as number[])])].sort((a, b) => distance(a) - distance(b));
  if (kind !== 'from' && kind !== 'upTo') return values;

  // One count shows only which side of a threshold is faster. A sorter also serves smaller counts, so
  // the threshold moves no further than it must.
  const reached = (value: number): boolean => (kind === 'from' ? count >= value : count > value);
  const other = values.find((value) => reached(value) !== reached(current));
  return other === undefined ? [current] : [current, other || Math.floor(count / 2)];
}

/** The tunings that a device can run for one request. Those with the same plan count as one. */
export class Space {
  readonly request: SortRequest;
  readonly default: Tuning;
  readonly #limits: Limits;
  readonly #signatures = new Map<string, string | undefined>();

  constructor(request: SortRequest, limits: Limits) {
    this.request = request;
    this.default = defaultTuning(request, limits);
    this.#limits = limits;
  }

  /** Equal for tunings that record the same work. Undefined for one that does not fit the device. */
  signature(tuning: Tuning): string | undefined {
    const key = NAMES.map((name) => tuning[name]).join();
    if (!this.#signatures.has(key)) this.#signatures.set(key, this.#describePlan(tuning));
    return this.#signatures.get(key);
  }

  #describePlan(tuning: Tuning): string | undefined {
    if (tuningProblem(tuning, this.#limits)) return;
    const plan = planSort(this.request, tuning, this.#limits);
    // Bindings are left out: the scratch also has room for the plans of other counts.
    return dispatchesOf(plan, { count: this.request.maxCount })
      .map(({ kernel, workgroups, parameters }) => {
        const { name, constants } = plan.kernels[kernel];
        return `${name} ${Object.values(constants)} ${workgroups} ${parameters}`;
      })
      .join('\n');
  }

  /** The first tuning of each plan. */
  distinct(tunings: readonly Tuning[]): Tuning[] {
    const seen = new Set<string | undefined>([undefined]);
    return tunings.filter((tuning) => !seen.has(this.signature(tuning)) && seen.add(this.signature(tuning)));
  }

  /** Every plan that the named parameters can make of `base`, each by the earliest and least change. */
  vary(base: Tuning, names: readonly Name[]): Tuning[] {
    return this.distinct(
      names.reduceRight(
        (tunings, name) =>
          tunings.flatMap((tuning) =>
            valuesNear(name, base[name], this.request.maxCount).map((value) => ({
              ...tuning,
              [name]: value,
            })),
          ),
        [base],
      ),
    );
  }

  /** With the finish that the planner makes of it at this count. */
  inForce(tuning: Tuning): Tuning {
    return widenFinish(this.request, tuning, this.#limits);
  }

  /** How the tuning sorts this count. Undefined if it does not fit the device. */
  way(tuning: Tuning): Way | undefined {
    const lines = `\n${this.signature(tuning)}`;
    return (Object.keys(WAYS) as Way[]).find((way) => lines.includes(`\n${WAYS[way]} `));
  }

  /** The same work at this count, with no kernels to compile for the ways that smaller counts take. */
  lean(tuning: Tuning): Tuning {
    const way = this.way(tuning);
    if (way === 'single') return tuning;
    return { ...tuning, singleUpTo: 0, ...(way === 'adaptive' && { adaptiveFrom: 0 }) };
  }

  /** The same sort of another count, if the device holds that many. */
  at(maxCount: number): Space | undefined {
    const space = new Space({ ...this.request, maxCount }, this.#limits);
    return planFits(planSort(space.request, space.default, this.#limits), this.#limits) ? space : undefined;
  }

  /** Resets what has no effect at this count, so that no unmeasured choice reaches a profile. */
  simplify(tuning: Tuning): Tuning {
    return [TILE, FINISH, WRITES, PARTS, POLICY, ...POLICY.map((name) => [name])].reduce((current, names) => {
      const reset = graft(current, this.default, names);
      return this.signature(reset) === this.signature(current) ? reset : current;
    }, tuning);
  }
}
