import type { Limits } from '../device.js';
import { add, atLeast, both, type Expression, highest, multiply, not, variable } from './expression.js';
import { type Bindings, bindingsOf, type Kernel, type KernelDeclaration, kernelKey } from './kernel.js';
import { place, type Temporary } from './placement.js';
import { type Argument, gridSide, LONG_BYTES, type Plan, type Step } from './plan.js';

/** Memory that a dispatch can bind. */
export interface Range {
  readonly buffer: string;
  readonly size: Expression;
  readonly at: { readonly offset: number } | Temporary;
}

/** A place at any multiple of 4: a range, and the index of a word in it. */
export interface Word {
  readonly range: Range;
  readonly index: Expression;
  /** Whether the call has it. */
  readonly given: Expression;
}

/** How many items there are. Where the word is given, it holds the count, and `most` is only its bound. */
export interface Count {
  readonly most: Expression;
  readonly word: Word;
}

export interface DispatchOptions<Constant extends string, Parameter extends string, Bound extends Bindings> {
  /** The kernel takes only those that it declares, so that plans share as many pipelines as they can. */
  readonly constants: Readonly<Record<Constant | 'WORKGROUP_SIZE', number>>;
  readonly parameters: Readonly<Record<Parameter, Expression>>;
  readonly bindings: {
    readonly [Name in keyof Bound]: Bound[Name] extends { when: unknown } ? Range | undefined : Range;
  };
  readonly workgroups: Expression;
  /** Three words of a state that hold the grid, always or where `when` is 1. `workgroups` is then its bound. */
  readonly indirect?: { readonly state: Range; readonly word: number; readonly when?: Expression };
}

/** What a planner asks for memory, and adds its dispatches to. It may hand the builder on to other planners. */
export interface Builder {
  readonly limits: Limits;
  /** The caller's count. */
  readonly count: Count;
  /** A buffer of the caller's, of which a call needs `size` bytes. */
  array(name: string, argument: Omit<Argument, 'word'>): Range;
  /** One or a few words in a buffer of the caller's. */
  word(name: string, argument: Omit<Argument, 'word'>): Word;
  /** Holds noise at first. Those that are not alive together share memory, and one that is never bound takes none. */
  temporary(bytes: number): Range;
  /** Words for the GPU's jobs and decisions. They can also be bound as a uniform, and supply a grid. */
  state(words: number): Range;
  /** The dispatches that `yes` adds run where the condition is 1, and those of `no` where it is 0. */
  when(condition: Expression, yes: () => void, no?: () => void): void;
  dispatch<Constant extends string, Parameter extends string, Bound extends Bindings>(
    stage: string,
    kernel: KernelDeclaration<Constant, Parameter, Bound>,
    options: NoInfer<DispatchOptions<Constant, Parameter, Bound>>,
  ): void;
}

/** Temporaries start on a cache line, so that a tile's loads and stores touch as few as they can. */
const LINE_BYTES = 128;
const DIRECT_WORKGROUPS = 1024;

const roundUp = (size: number, step: number): number => Math.ceil(size / step) * step;

export const given = (name: string): Expression => variable(`${name}.given`, 0, 1);

/** Adds the steps of `use`, with a stand-in where `bindable` is 0: no API binds an empty or absent range. */
export function withRange(
  builder: Builder,
  bindable: Expression,
  range: Range | undefined,
  use: (range: Range) => void,
): void {
  builder.when(
    range ? bindable : 0,
    () => use(range as Range),
    () => use(builder.temporary(builder.limits.alignment)),
  );
}

export function buildPlan(limits: Limits, maxCount: number, planner: (builder: Builder) => void): Plan {
  const declared: Record<string, Argument> = {};
  const temporaries = new Set<Temporary>();
  const kernels = new Map<string, [index: number, kernel: Kernel]>();
  const steps: [Omit<Step, 'bindings'>, Range[]][] = [];
  let stateSize = 0;
  let condition: Expression = 1;

  const array = (name: string, argument: Argument, size = argument.size): Range => {
    declared[name] = argument;
    return { buffer: name, size, at: { offset: 0 } };
  };
  const word: Builder['word'] = (name, argument) => {
    const index = variable(`${name}.word`, 0, limits.alignment / 4 - 1);
    const range = array(name, { ...argument, word: true }, add(multiply(index, 4), argument.size));
    return { range, index, given: argument.optional ? given(name) : 1 };
  };

  const dispatch = (
    stage: string,
    declaration: KernelDeclaration,
    options: DispatchOptions<string, string, Bindings>,
  ) => {
    const constants: Record<string, number> = {};
    for (const name of ['WORKGROUP_SIZE', ...declaration.constants])
      constants[name] = options.constants[name];
    const ranges = bindingsOf(declaration, constants).map(([name, { access }]) => {
      const range = options.bindings[name];
      if (!range || (access === 'write' && declared[range.buffer]?.access === 'read')) {
        throw new Error(`The ${name} of ${stage} is missing, or is an input that it would write`);
      }
      if ('first' in range.at) {
        if (!temporaries.has(range.at)) range.at.first = steps.length;
        range.at.last = steps.length;
        temporaries.add(range.at);
      }
      return range;
    });
    constants.GRID_SIDE = gridSide(limits);
    constants.HUGE = Number(ranges.some(({ size }) => highest(size) > LONG_BYTES));
    const kernel = { name: declaration.name, declaration, constants, usesSubgroups: !!constants.SUBGROUPS };
    const key = kernelKey(kernel);
    const entry = kernels.get(key) ?? [kernels.size, kernel];
    kernels.set(key, entry);
    const { parameters, workgroups, indirect } = options;
    const step = {
      stage,
      when: condition,
      kernel: entry[0],
      parameters: declaration.parameters.map((name) => parameters[name]),
      workgroups,
      indirect: indirect && {
        offset: indirect.state.at.offset + 4 * indirect.word,
        when: both(
          indirect.when ?? 1,
          atLeast(workgroups, (limits.directWorkgroups ?? DIRECT_WORKGROUPS) + 1),
        ),
      },
    };
    steps.push([step, ranges]);
  };

  planner({
    limits,
    count: {
      most: variable('count', 0, maxCount),
      word: word('count', { access: 'read', size: 4, optional: true }),
    },
    array,
    word,
    temporary(bytes) {
      const size = roundUp(bytes || 1, Math.max(limits.alignment, LINE_BYTES));
      return { buffer: 'scratch', size: bytes || 4, at: { size, first: 0, last: 0, offset: 0 } };
    },
    state(words) {
      const [offset, size] = [roundUp(stateSize, limits.alignment), roundUp(4 * words, 16)];
      stateSize = offset + size;
      return { buffer: 'state', size, at: { offset } };
    },
    when(test, yes, no) {
      const outer = condition;
      for (const [holds, branch] of [[test, yes] as const, [not(test), no] as const]) {
        condition = both(outer, holds);
        if (condition !== 0) branch?.();
      }
      condition = outer;
    },
    dispatch: dispatch as Builder['dispatch'],
  });

  const scratchSize = place([...temporaries]);
  return {
    arguments: declared,
    scratchSize,
    stateSize,
    gridSide: gridSide(limits),
    kernels: [...kernels.values()].map(([, kernel]) => kernel),
    stages: [...new Set(steps.map(([{ stage }]) => stage))],
    steps: steps.map(([step, ranges]) => ({
      ...step,
      bindings: ranges.map(({ buffer, at, size }) => ({ buffer, offset: at.offset, size })),
    })),
  };
}
