import type { Limits } from '../../device.js';
import { keyBytes } from '../../keys.js';
import { type Builder, buildPlan, given, type Range } from '../../plan/builder.js';
import { atLeast, highest, min, multiply } from '../../plan/expression.js';
import type { Plan } from '../../plan/plan.js';
import { addRowSort } from '../segments/plan.js';
import { addSort } from '../sort/plan.js';
import { lastSortOf, type TopKRequest } from './options.js';
import { addSelection, rowsOf } from './selection.js';
import { strategyOf } from './strategy.js';
import type { TopKTuning } from './types.js';

export function argumentsOf(builder: Builder, request: TopKRequest) {
  const { count } = builder;
  const bytes = keyBytes(request.keyType);
  const taken = min(count.most, multiply(rowsOf(builder, request), request.k));
  const output = (name: string, each: number) =>
    builder.array(name, { access: 'write', size: multiply(taken, each), optional: true });
  return {
    taken,
    keys: builder.array('keys', { access: 'read', size: multiply(count.most, bytes) }),
    keysOut: output('outputKeys', bytes),
    positionsOut: output('outputIndices', 4),
  };
}

/** The selected keys are in their old order, so a stable sort of them ends the work. */
export function planTopK(request: TopKRequest, tuning: TopKTuning, limits: Limits): Plan {
  return buildPlan(limits, request.maxCount, (builder) => {
    const { count } = builder;
    const { k, rowLength } = request;
    const { taken, keys, keysOut, positionsOut } = argumentsOf(builder, request);
    const addTopK = (keysOut: Range, positionsOut: Range) => {
      addSelection(builder, request, strategyOf(request, tuning, limits), keys, { keysOut, positionsOut });
      if (k === 1) return;
      const [sort, sorted] = [lastSortOf(request), { keys: keysOut, values: positionsOut }];
      if (rowLength) addRowSort(builder, { ...sort, rowLength: k }, tuning, { ...sorted, count }, rowLength);
      else addSort(builder, sort, tuning, { ...sorted, count: { ...count, most: taken } });
    };
    const standIn = ({ size }: Range) => builder.temporary(highest(size));
    const withKeys = () =>
      builder.when(
        given('outputIndices'),
        () => addTopK(keysOut, positionsOut),
        () => addTopK(keysOut, standIn(positionsOut)),
      );
    builder.when(atLeast(taken, 1), () =>
      builder.when(given('outputKeys'), withKeys, () => addTopK(standIn(keysOut), positionsOut)),
    );
  });
}
