import type { Limits } from '../device.js';
import { type Expression, evaluate, type Facts, highest, variable } from './expression.js';
import { bindingsOf, type Kernel } from './kernel.js';

/**
 * A buffer of the caller's. A call sets the variables `<name>.given`, to 1, and `<name>.size`, to the bytes that
 * its reference spans. For a word, `<name>.word` is its index in its binding, and `<name>.apart` is 1 where that
 * binding overlaps no array: only then may one dispatch bind both.
 */
export interface Argument {
  readonly access: 'read' | 'write';
  /** The bytes that a call needs. */
  readonly size: Expression;
  /** It may lie at any multiple of 4. Its binding starts at the aligned offset before it. */
  readonly word?: boolean;
  readonly optional?: boolean;
  /** An optional argument that a call gives together with this one, or not at all. */
  readonly with?: string;
  /** An earlier argument whose very place it may have. `<name>.same` is then 1. */
  readonly mayBe?: string;
  /** One more field that its reference needs, a positive u32. It sets the variable `<name>.<field>`. */
  readonly field?: string;
}

/** Bytes of an argument, of the `scratch` or of the `state`, which is a small buffer of the operation's own. */
export interface Binding<Size = number> {
  readonly buffer: string;
  readonly offset: number;
  readonly size: Size;
}

export interface Step {
  readonly stage: string;
  /** It runs where this is 1. */
  readonly when: Expression;
  /** An index into `Plan.kernels`. */
  readonly kernel: number;
  readonly bindings: readonly Binding<Expression>[];
  readonly parameters: readonly Expression[];
  /** With `indirect`, only a bound. */
  readonly workgroups: Expression;
  /** The byte offset in the state of a grid that the GPU wrote, and where to use it. */
  readonly indirect?: { readonly offset: number; readonly when: Expression };
}

/** The work of every call of one operation, as data. Each step must see all that the earlier ones wrote. */
export interface Plan {
  /** `count` is the word that holds a count on the GPU. The variable `count` is then its bound. */
  readonly arguments: Readonly<Record<string, Argument>>;
  readonly scratchSize: number;
  readonly stateSize: number;
  readonly gridSide: number;
  readonly kernels: readonly Kernel[];
  /** Every stage that any call can need, in running order. */
  readonly stages: readonly string[];
  readonly steps: readonly Step[];
}

export type Workgroups = readonly [number, number, number];

/** A step in one call. */
export interface Dispatch extends Pick<Step, 'stage' | 'kernel'> {
  readonly bindings: readonly Binding[];
  readonly parameters: Uint32Array;
  /** The grid, or the byte offset in the state of its three words. */
  readonly workgroups: Workgroups | number;
}

/** Picks the samples. It never changes a result, but an input that knew it could make a call slow. */
export const SEED: Expression = variable('seed', 0, 2 ** 32 - 1);

export function withFreshSeed(facts: Facts): Facts {
  return { ...facts, seed: Math.floor(Math.random() * 2 ** 32) };
}

/** Drivers may compute a byte offset in 32 signed bits. */
export const LONG_BYTES = 2 ** 31;

/** Workgroups are numbered along x, then y, then z, in rows of this length. */
export function gridSide(limits: Limits): number {
  return Math.min(limits.workgroupsPerDimension, 65535);
}

function gridOf(workgroups: number, side: number): Workgroups {
  const rows = Math.ceil(workgroups / side);
  return [Math.min(workgroups, side), Math.min(rows, side), Math.ceil(rows / side)];
}

export function dispatchesOf(plan: Plan, facts: Facts): Dispatch[] {
  const of = (expression: Expression): number => evaluate(expression, facts);
  return plan.steps
    .filter(({ when }) => of(when))
    .map(({ stage, kernel, bindings, parameters, workgroups, indirect }) => ({
      stage,
      kernel,
      bindings: bindings.map((binding) => ({ ...binding, size: of(binding.size) })),
      parameters: Uint32Array.from(parameters, of),
      workgroups: indirect && of(indirect.when) ? indirect.offset : gridOf(of(workgroups), plan.gridSide),
    }));
}

/** The most bytes in one array. */
export const largestArray = (limits: Limits): number => Math.min(limits.bindingSize, limits.bufferSize);

/** Whether the device's buffers and grids are large enough for every call. */
export function planFits({ scratchSize, kernels, steps }: Plan, limits: Limits): boolean {
  const most = largestArray(limits);
  const stepFits = ({ kernel, bindings, workgroups }: Step): boolean =>
    highest(workgroups) <= gridSide(limits) ** 3 &&
    bindingsOf(kernels[kernel].declaration, kernels[kernel].constants).every(
      ([, { long }], i) => highest(bindings[i].size) <= (long ? most : Math.min(most, LONG_BYTES)),
    );
  return scratchSize <= limits.bufferSize && steps.every(stepFits);
}
