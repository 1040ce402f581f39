import { type KeyType, type Limits, type Tuning, VrdxError } from '@vrdx/core';
import {
  defaultTuning,
  keyBytes,
  PARAMETERS,
  planSort,
  type SortRequest,
  tuningProblem,
} from '@vrdx/core/internal';

export type Name = keyof Tuning;

/** Parameters that shape a kernel: invocations, keys for each, and any others. Each shape needs a compile. */
export type ShapeNames = readonly [size: Name, division: Name, ...others: Name[]];
export const TILE: ShapeNames = ['workgroupSize', 'partitionDivision', 'ranking'];
export const FINISH: ShapeNames = ['finishWorkgroupSize', 'finishDivision'];

const NAMES = Object.keys(PARAMETERS) as Name[];
/** Every other parameter that core declares: the algorithm and its thresholds. */
export const POLICY = NAMES.filter((name) => !TILE.includes(name) && !FINISH.includes(name));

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

/** The values to try, nearest to the current one first. */
function valuesNear(name: Name, current: number | string): (number | string)[] {
  const distance = (value: number | string): number =>
    typeof value === 'number' ? Math.abs(Math.log((value + 1) / ((current as number) + 1))) : 0;
  return [...new Set([current, ...PARAMETERS[name].search])].sort((a, b) => distance(a) - distance(b));
}

/** The tunings that a device can run for one request. Those with the same plan count as one. */
export class Space {
  readonly request: SortRequest;
  readonly default: Tuning;
  readonly #limits: Limits;
  readonly #signatures = new WeakMap<Tuning, string | undefined>();

  constructor(request: SortRequest, limits: Limits) {
    this.request = request;
    this.default = defaultTuning(request, limits);
    this.#limits = limits;
  }

  /** Equal for tunings that record the same work. Undefined for one that does not fit the device. */
  signature(tuning: Tuning): string | undefined {
    if (!this.#signatures.has(tuning)) this.#signatures.set(tuning, this.#describePlan(tuning));
    return this.#signatures.get(tuning);
  }

  #describePlan(tuning: Tuning): string | undefined {
    if (tuningProblem(tuning, this.#limits)) return;
    try {
      const plan = planSort(this.request, tuning, this.#limits);
      // Bindings are left out: the scratch also has room for the plans of other counts.
      return plan
        .dispatches(this.request.maxCount)
        .map(({ kernel, workgroups, parameters }) => {
          const { name, constants } = plan.kernels[kernel];
          return `${name} ${Object.values(constants)} ${workgroups} ${parameters}`;
        })
        .join('\n');
    } catch (error) {
      if (!(error instanceof VrdxError && error.code === 'COUNT_TOO_LARGE')) throw error;
    }
  }

  /** The first tuning of each plan. */
  distinct(tunings: readonly Tuning[]): Tuning[] {
    const seen = new Set<string | undefined>([undefined]);
    return tunings.filter((tuning) => !seen.has(this.signature(tuning)) && seen.add(this.signature(tuning)));
  }

  /** Every plan that the named parameters can make of `base`, each by the values nearest to its own. */
  vary(base: Tuning, names: readonly Name[]): Tuning[] {
    return this.distinct(
      names.reduce(
        (tunings, name) =>
          tunings.flatMap((tuning) =>
            valuesNear(name, base[name]).map((value) => ({ ...tuning, [name]: value })),
          ),
        [base],
      ),
    );
  }

  /** Whether the tuning's plan has a kernel of this shape. */
  uses(tuning: Tuning, [, division]: ShapeNames): boolean {
    return this.vary(tuning, [division]).length > 1;
  }

  /** Resets what has no effect at this count, so that no unmeasured choice reaches a profile. */
  simplify(tuning: Tuning): Tuning {
    return [TILE, FINISH, POLICY, ...POLICY.map((name) => [name])].reduce((current, names) => {
      const reset = graft(current, this.default, names);
      return this.signature(reset) === this.signature(current) ? reset : current;
    }, tuning);
  }
}
