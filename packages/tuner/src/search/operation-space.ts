// What the search of an operation times, and which tunings it may try.
import type { Limits } from '@vrdx/core';
import {
  kernelKey,
  NAMED_OPERATIONS,
  PARAMETERS,
  type Parameter,
  type ProfileOperation,
  requestOf,
  type TunableName,
} from '@vrdx/core/internal';
import { inputBytes, isSort, type OperationSpec } from '../measure/operation-data.js';
import { optionsOf } from '../measure/operations.js';
import { topKSpec } from '../measure/row-data.js';

export type Tuning = ProfileOperation['tuning'];

/** The workload that is tuned, and others that its entry covers too. */
export type Variant = readonly OperationSpec[];

/** As a share of the input, unless the default takes more. */
const MOST_SCRATCH = 1.25;
const VALUES = ['u32', 'none'] as const;
const ITEMS = (['f32', 'f64'] as const).flatMap((keyType) => VALUES.map((values) => ({ keyType, values })));

/** One for each that a profile tells apart. The commonest is first. */
export function variantsOf(operation: TunableName, count: number): Variant[] {
  switch (operation) {
    case 'gather':
      return [12, 16].map((stride) => [{ operation, count, stride, shuffled: true }]);
    case 'ranges':
      return [8160, 2 ** 20].map((rangeCount) => [{ operation, count, rangeCount, sparse: false }]);
    case 'rows': {
      const lengths = new Set([2 ** 14, 32, 256, 3000, 2 ** 20].map((length) => Math.min(length, count)));
      return ITEMS.map((items) =>
        [...lengths].map((rowLength) => ({ operation, count, rowLength, ...items })),
      );
    }
    case 'segments': {
      const mixes = ['log-normal', 'power-law', 'huge-among-tiny'] as const;
      return ITEMS.map((items) => mixes.map((lengths) => ({ operation, count, lengths, ...items })));
    }
    case 'top-k': {
      const whole = [1024, 50, 2 ** 16].map((k) => topKSpec(count, k));
      const rows = [topKSpec(count, 50, 2 ** 17), topKSpec(count, 100, 2 ** 14), topKSpec(count, 8, 256)];
      return (['f32', 'f64'] as const).flatMap((keyType) =>
        [whole, rows].map((specs) => specs.map((spec) => ({ ...spec, keyType }))),
      );
    }
    case 'narrow':
      return VALUES.map((values) => [{ operation, count, keyType: 'f16', values }]);
    default:
      return [[{ operation, count }]];
  }
}

function requestFor(spec: OperationSpec): never {
  const options = optionsOf({ spec });
  return { ...options, ...(isSort(spec) && requestOf(options as never)) } as never;
}

export interface OperationSpace {
  readonly variant: string;
  readonly choices: Readonly<Record<string, Parameter>>;
  /** The default values of the choices. */
  readonly control: Tuning;
  runs(tuning: Tuning): boolean;
}

export function operationSpaceOf(specs: Variant, limits: Limits): OperationSpace {
  const [spec] = specs;
  const operation = NAMED_OPERATIONS[spec.operation as TunableName];
  const request = requestFor(spec);
  const [defaults, ...others] = specs.map(
    (each) => operation.defaultTuning(requestFor(each), limits, {}) as Tuning,
  );
  const planOf = (tuning: Tuning) => operation.plan(request, { ...defaults, ...tuning }, limits);
  const signatureOf = (tuning: Tuning): string => {
    const { kernels, steps } = planOf(tuning);
    return JSON.stringify([kernels.map(kernelKey), steps]);
  };
  const mostScratch = Math.max(planOf({}).scratchSize, MOST_SCRATCH * inputBytes(spec));
  const runs = (tuning: Tuning): boolean =>
    !operation.tuningProblem({ ...defaults, ...tuning }, limits) && planOf(tuning).scratchSize <= mostScratch;

  const isTuned = ([name, { kind, search }]: [string, Parameter]): boolean => {
    // Top-k's last sort keeps its defaults, which follow k as no entry can.
    if (!isSort(spec)) return spec.operation !== 'top-k' || !(name in PARAMETERS);
    // One count says nothing of a threshold, and one length nothing of what follows the length.
    if (kind === 'from' || kind === 'upTo' || others.some((other) => other[name] !== defaults[name]))
      return false;
    return search.some(
      (value) => runs({ [name]: value }) && signatureOf({ [name]: value }) !== signatureOf({}),
    );
  };
  const choices = Object.entries(operation.parameters).filter(isTuned);
  return {
    variant: operation.variantOf(request),
    choices: Object.fromEntries(choices),
    control: Object.fromEntries(choices.map(([name]) => [name, defaults[name]])),
    runs,
  };
}
