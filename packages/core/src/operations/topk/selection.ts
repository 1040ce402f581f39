// Selects the first k keys of each row, and leaves them in their old order.
import { keyBytes, keyOrder } from '../../keys.js';
import type { Builder, Range } from '../../plan/builder.js';
import { divide, divideUp, type Expression, highest, min, multiply } from '../../plan/expression.js';
import { rakingShape } from '../../plan/raking.js';
import { addCount } from '../job/plan.js';
import { itemShape } from '../sort/shapes.js';
import { PROGRESS_WORDS, RADIX, RAKING, SHARE } from './constants.js';
import { LEAD, SELECT, SWEEP } from './kernels.js';
import { lastSortOf, type TopKRequest } from './options.js';
import { leadWorkgroup, type Strategy } from './strategy.js';

/** `k` of each for each row. Narrow keys are widened here. */
export interface Selected {
  readonly keysOut: Range;
  readonly positionsOut: Range;
}

/** Of the caller's count, or of its bound. */
export function rowsOf({ count }: Builder, { rowLength }: TopKRequest): Expression {
  return rowLength ? divide(count.most, rowLength) : min(count.most, 1);
}

function selectShape({ workgroupSize: WORKGROUP_SIZE, groups }: Strategy) {
  const raking = rakingShape(WORKGROUP_SIZE);
  return {
    ...raking,
    WORKGROUP_SIZE,
    GROUPED: Number(!!groups),
    OWN_DIGITS: Math.ceil(RADIX / WORKGROUP_SIZE),
    MEMORY_WORDS: RAKING + raking.rakingWords,
  };
}

export function addSelection(
  builder: Builder,
  request: TopKRequest,
  strategy: Strategy,
  keys: Range,
  selected: Selected,
): void {
  const { k, rowLength = 0, narrow = 0 } = request;
  const bytes = keyBytes(request.keyType);
  // Leaders are stored widened.
  const itemOf = (keysIn: Range) => ({
    ...itemShape(lastSortOf(request)),
    NARROW: keysIn === keys ? narrow : 0,
  });
  const rows = rowsOf(builder, request);
  const counted = addCount(builder, builder.count, 1);
  const { state } = counted;
  const common = { ...counted.parameters, ...keyOrder({ ...request, bits: [0, 8 * bytes] }), rowLength, k };
  const lengthAt = (shift: number) => divideUp(rowLength || builder.count.most, 2 ** shift);
  const forEachRow = (size: Expression) => builder.temporary(highest(multiply(rows, size)));

  const addLeaders = (stage: string, keysIn: Range, shift: number, groupShift: number): Range => {
    const WORKGROUP_SIZE = leadWorkgroup(builder.limits);
    const item = itemOf(keysIn);
    const tile = WORKGROUP_SIZE * SHARE;
    const keysOut = forEachRow(multiply(lengthAt(shift + groupShift), bytes));
    builder.dispatch(stage, LEAD, {
      constants: { ...item, WORKGROUP_SIZE, MEMORY_WORDS: (tile + tile / 32) * (1 + item.WIDE) },
      parameters: { ...common, shift, groupShift },
      bindings: { state, keysIn, keysOut },
      workgroups: multiply(rows, divideUp(lengthAt(shift), tile)),
    });
    return keysOut;
  };

  const addLevel = (level: number, own: Strategy, keysIn: Range, shift: number, output: Selected): void => {
    const groupShift = own.groups?.shift ?? 0;
    let groups: Range | undefined;
    if (own.groups) {
      const leaders = addLeaders(`lead ${level}`, keysIn, shift, groupShift);
      groups = forEachRow(4 * k);
      const chosen = { keysOut: forEachRow(bytes * k), positionsOut: groups };
      addLevel(level + 1, own.groups.leaders, leaders, shift + groupShift, chosen);
    }
    const { chunks } = own;
    const constants = { ...itemOf(keysIn), ...selectShape(own) };
    const parameters = { ...common, shift, groupShift, chunks };
    const bindings = { ...output, state, keysIn, groups };
    const stage = `select ${level}`;
    if (chunks === 1) {
      builder.dispatch(stage, SELECT, { constants, parameters, bindings, workgroups: rows });
      return;
    }

    const tallies = forEachRow(4 * chunks * 2 * RADIX);
    const progress = forEachRow(4 * chunks * PROGRESS_WORDS);
    // A round for each digit, and one that collects.
    for (let round = 0; round <= bytes; round++) {
      builder.dispatch(stage, SWEEP, {
        constants,
        parameters: { ...parameters, round },
        bindings: { ...bindings, tallies, progress },
        workgroups: multiply(rows, chunks),
      });
    }
  };
  addLevel(1, strategy, keys, 0, selected);
}
