// What the scan and the compaction share: two passes over chunks of tiles, and the ways to hand over their total.
import { type Builder, type Count, type Range, type Word, withRange } from '../../plan/builder.js';
import {
  atLeast,
  both,
  divideUp,
  type Expression,
  highest,
  min,
  not,
  variable,
} from '../../plan/expression.js';
import { tileShape } from '../../tuning.js';
import { addCount } from '../job/plan.js';
import { REPORT } from './kernels.js';
import { type ChunkTuning, secondPassShape } from './tuning.js';

export interface Totals {
  readonly total?: Word;
  /** Whether `total` may be bound together with the arrays. */
  readonly apart?: Expression;
  /** Three words for a grid that covers the total. */
  readonly dispatch?: Word & { readonly workgroupSize: Expression };
}

export function declareTotals(builder: Builder, totalIsOptional: boolean): Totals {
  const total = builder.word('total', { access: 'write', size: 4, optional: totalIsOptional });
  const grid = builder.word('dispatch', {
    access: 'write',
    size: 12,
    optional: true,
    field: 'workgroupSize',
  });
  const workgroupSize = variable('dispatch.workgroupSize', 1, 2 ** 32 - 1);
  return { total, apart: variable('total.apart', 0, 1), dispatch: { ...grid, workgroupSize } };
}

function passesOf(builder: Builder, tuning: ChunkTuning, count: Count, sums: Range, chunks: Expression) {
  const { state, parameters } = addCount(builder, count, tileShape(tuning).TILE);
  const first = {
    constants: { ...tileShape(tuning), MEMORY_WORDS: 1 },
    parameters: { ...parameters, chunks },
    bindings: { state, sums },
    workgroups: chunks,
  };
  const second = (total: Range, word: Expression) => ({
    constants: secondPassShape(tuning),
    parameters: { ...first.parameters, word },
    bindings: { state, sums, total },
    workgroups: chunks,
  });
  return { first, second };
}

type Passes = ReturnType<typeof passesOf>;

/** Each adds its dispatch, from the options that all such passes share. */
export interface PassPlanners {
  first(shared: Passes['first']): void;
  second(shared: ReturnType<Passes['second']>): void;
}

export function addPasses(
  builder: Builder,
  tuning: ChunkTuning,
  { count, total, apart = 0, dispatch }: Totals & { readonly count: Count },
  planners: PassPlanners,
): void {
  const chunks = min(divideUp(count.most, tileShape(tuning).TILE), tuning.chunks);
  const sums = builder.temporary(4 * (1 + highest(chunks)));
  const summed = atLeast(count.most, 1);
  // Where it can, the second pass writes the total itself, which saves a dispatch.
  const direct = total ? both(total.given, apart) : 0;
  builder.when(summed, () => {
    const { first, second } = passesOf(builder, tuning, count, sums, chunks);
    planners.first(first);
    withRange(builder, direct, total?.range, (range) => planners.second(second(range, total?.index ?? 0)));
  });

  const report = (when: Expression, { range, index }: Word, workgroupSize: Expression) =>
    builder.when(when, () =>
      builder.dispatch('report', REPORT, {
        constants: { WORKGROUP_SIZE: 1 },
        parameters: { summed, word: index, workgroupSize },
        bindings: { sums, result: range },
        workgroups: 1,
      }),
    );
  if (total) report(both(total.given, not(both(summed, direct))), total, 0);
  if (dispatch) report(dispatch.given, dispatch, dispatch.workgroupSize);
}
