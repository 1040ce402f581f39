import type { Limits } from '../../device.js';
import type { Request } from '../../operation.js';
import { buildPlan, given } from '../../plan/builder.js';
import { multiply } from '../../plan/expression.js';
import type { Plan } from '../../plan/plan.js';
import { tileShape } from '../../tuning.js';
import { addPasses, declareTotals } from '../chunks/plan.js';
import type { ChunkTuning } from '../chunks/tuning.js';
import { KEEP, MARK } from './kernels.js';

export function planCompaction({ maxCount }: Request, tuning: ChunkTuning, limits: Limits): Plan {
  return buildPlan(limits, maxCount, (builder) => {
    const { count } = builder;
    const size = multiply(count.most, 4);
    const flags = builder.array('flags', { access: 'read', size });
    const indices = builder.array('indices', { access: 'write', size });
    const optional = { size, optional: true };
    const keysIn = builder.array('keys', { ...optional, access: 'read', with: 'outputKeys', mayBe: 'flags' });
    const keysOut = builder.array('outputKeys', { ...optional, access: 'write', with: 'keys' });
    const marks = builder.temporary(4 * tuning.workgroupSize * Math.ceil(maxCount / tileShape(tuning).TILE));

    addPasses(
      builder,
      tuning,
      { count, ...declareTotals(builder, false) },
      {
        first: (shared) =>
          builder.dispatch('mark', MARK, {
            ...shared,
            constants: { ...shared.constants, MEMORY_WORDS: 2 * tuning.workgroupSize + 1 },
            bindings: { ...shared.bindings, flags, marks },
          }),
        second(shared) {
          const keep = (KEYS: number) => () =>
            builder.dispatch('keep', KEEP, {
              ...shared,
              constants: { ...shared.constants, KEYS },
              bindings: { ...shared.bindings, marks, indices, keysIn, keysOut },
            });
          builder.when(given('keys'), keep(1), keep(0));
        },
      },
    );
  });
}
