import type { Limits } from '../../device.js';
import type { Request } from '../../operation.js';
import { type Builder, buildPlan, type Count, type Range } from '../../plan/builder.js';
import { atLeast, type Expression, multiply, variable } from '../../plan/expression.js';
import type { Plan } from '../../plan/plan.js';
import { addPasses, declareTotals, type Totals } from '../chunks/plan.js';
import type { ChunkTuning } from '../chunks/tuning.js';
import { REDUCE, SWEEP } from './kernels.js';

export interface ScanRequest extends Request {
  readonly inclusive: boolean;
}

export interface Scanned extends Totals {
  readonly input: Range;
  readonly output: Range;
  /** 1 where the two are one range. */
  readonly inPlace: Expression;
  readonly count: Count;
  readonly inclusive: boolean;
}

function addScan(builder: Builder, tuning: ChunkTuning, scanned: Scanned): void {
  const { input: itemsIn, output: itemsOut } = scanned;
  addPasses(builder, tuning, scanned, {
    first: (shared) =>
      builder.when(atLeast(shared.workgroups, 2), () =>
        builder.dispatch('reduce', REDUCE, { ...shared, bindings: { ...shared.bindings, itemsIn } }),
      ),
    second(shared) {
      const sweep = (APART: number) => () =>
        builder.dispatch('sweep', SWEEP, {
          ...shared,
          constants: { ...shared.constants, APART },
          parameters: { ...shared.parameters, inclusive: Number(scanned.inclusive) },
          bindings: { ...shared.bindings, itemsIn, itemsOut },
        });
      builder.when(scanned.inPlace, sweep(0), sweep(1));
    },
  });
}

export function planScan({ maxCount, inclusive }: ScanRequest, tuning: ChunkTuning, limits: Limits): Plan {
  return buildPlan(limits, maxCount, (builder) => {
    const { count } = builder;
    const size = multiply(count.most, 4);
    addScan(builder, tuning, {
      input: builder.array('input', { access: 'read', size }),
      output: builder.array('output', { access: 'write', size, mayBe: 'input' }),
      inPlace: variable('output.same', 0, 1),
      count,
      inclusive,
      ...declareTotals(builder, true),
    });
  });
}
