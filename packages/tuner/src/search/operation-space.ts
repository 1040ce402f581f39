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

type Choice = [name: string, parameter: Parameter];

/** The sort's parameters serve many plans, and most mean nothing to any one. */
function choicesOfSort(specs: Variant, limits: Limits): [Choice[], OperationSpace['runs']] {
  const operation = NAMED_OPERATIONS[specs[0].operation as TunableName];
  const requests = specs.map(requestFor);
  const [defaults, ...others] = requests.map((each) => operation.defaultTuning(each, limits, {}) as Tuning);
  const planOf = (tuning: Tuning) => operation.plan(requests[0], { ...defaults, ...tuning }, limits);
  const signatureOf = (tuning: Tuning): string => {
    const { kernels, steps } = planOf(tuning);
    return JSON.stringify([kernels.map(kernelKey), steps]);
  };
  const mostScratch = Math.max(planOf({}).scratchSize, MOST_SCRATCH * inputBytes(specs[0]));
  const fits = (tuning: Tuning): boolean => !operation.tuningProblem({ ...defaults, ...tuning }, limits);
  const runs = (tuning: Tuning): boolean => fits(tuning) && planOf(tuning).scratchSize <= mostScratch;
  const matters = ([name, { kind, search }]: Choice): boolean =>
    // One count says nothing of a threshold, and one length nothing of what follows the length.
    kind !== 'from' &&
    kind !== 'upTo' &&
    others.every((other) => other[name] === defaults[name]) &&
    search.some((value) => fits({ [name]: value }) && signatureOf({ [name]: value }) !== signatureOf({}));
  return [Object.entries(operation.parameters).filter(matters), runs];
}

export function operationSpaceOf(specs: Variant, limits: Limits): OperationSpace {
  const [spec] = specs;
  const operation = NAMED_OPERATIONS[spec.operation as TunableName];
  const request = requestFor(spec);
  const defaults = operation.defaultTuning(request, limits, {}) as Tuning;
  const [choices, runs] = isSort(spec)
    ? choicesOfSort(specs, limits)
    : [
        // Top-k's last sort keeps its defaults, which follow k as no entry can.
        Object.entries(operation.parameters).filter(
          ([name]) => spec.operation !== 'top-k' || !(name in PARAMETERS),
        ),
        (tuning: Tuning) => !operation.tuningProblem({ ...defaults, ...tuning }, limits),
      ];
  return {
    variant: operation.variantOf(request),
    choices: Object.fromEntries(choices),
    control: Object.fromEntries(choices.map(([name]) => [name, defaults[name]])),
    runs,
  };
}
