import type { Limits } from '../../device.js';
import { sizeOfKeys } from '../../keys.js';
import { type Builder, buildPlan, given, type Range } from '../../plan/builder.js';
import { atLeast, type Expression, highest, min, multiply } from '../../plan/expression.js';
import type { Plan } from '../../plan/plan.js';
import { addPacking } from '../narrow/plan.js';
import { addRowSort } from '../segments/plan.js';
import { addSort } from '../sort/plan.js';
import { lastSortOf, type TopKRequest } from './options.js';
import { addSelection, rowsOf } from './selection.js';
import { strategyOf } from './strategy.js';
import type { TopKTuning } from './types.js';

export function argumentsOf(builder: Builder, request: TopKRequest) {
  const { count } = builder;
  const taken = min(count.most, multiply(rowsOf(builder, request), request.k));
  const output = (name: string, size: Expression) =>
    builder.array(name, { access: 'write', size, optional: true });
  return {
    taken,
    keys: builder.array('keys', { access: 'read', size: sizeOfKeys(request, count.most) }),
    keysOut: output('outputKeys', sizeOfKeys(request, taken)),
    positionsOut: output('outputIndices', multiply(taken, 4)),
  };
}

/** Gives `fill` room for the `taken` keys, in whole words. They end in `keysOut`, if there is one. */
export function addOutput(
  builder: Builder,
  request: TopKRequest,
  taken: Expression,
  keysOut: Range | undefined,
  fill: (keys: Range) => void,
): void {
  const { keyType, narrow, k, rowLength } = request;
  const keys = (!narrow && keysOut) || builder.temporary(highest(sizeOfKeys({ keyType }, taken)));
  fill(keys);
  const share = { unit: rowLength ?? 1, each: rowLength ? k : 1, most: taken };
  if (narrow && keysOut) addPacking(builder, narrow, keys, keysOut, share);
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
    const into = (keysOut: Range | undefined, positionsOut: Range) =>
      addOutput(builder, request, taken, keysOut, (words) => addTopK(words, positionsOut));
    const withKeys = () =>
      builder.when(
        given('outputIndices'),
        () => into(keysOut, positionsOut),
        () => into(keysOut, builder.temporary(highest(positionsOut.size))),
      );
    builder.when(atLeast(taken, 1), () =>
      builder.when(given('outputKeys'), withKeys, () => into(undefined, positionsOut)),
    );
  });
}
