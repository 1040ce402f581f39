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
import { leadWorkgroup, type Shape, type Strategy, tileOf } from './strategy.js';

/** `k` of each for each row. Narrow keys are widened here. */
export interface Selected {
  readonly keysOut: Range;
  readonly positionsOut: Range;
}

/** Where a dispatch finds its candidates, as in parts/candidates. */
interface Source {
  readonly keysIn: Range;
  readonly shift: number;
  readonly chosen?: Range;
  readonly groupShift?: number;
  readonly listed?: number;
}

/** Of the caller's count, or of its bound. */
export function rowsOf({ count }: Builder, { rowLength }: TopKRequest): Expression {
  return rowLength ? divide(count.most, rowLength) : min(count.most, 1);
}

function selectShape({ workgroupSize: WORKGROUP_SIZE, division: DIVISION }: Shape) {
  const raking = rakingShape(WORKGROUP_SIZE);
  return {
    ...raking,
    WORKGROUP_SIZE,
    DIVISION,
    OWN_DIGITS: Math.ceil(RADIX / WORKGROUP_SIZE),
    MEMORY_WORDS: RAKING + raking.rakingWords + WORKGROUP_SIZE,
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
  // Leaders and lists are stored widened.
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
      constants: { ...item, WORKGROUP_SIZE, MEMORY_WORDS: WORKGROUP_SIZE * (1 + item.WIDE) },
      parameters: { ...common, shift, groupShift },
      bindings: { state, keysIn, keysOut },
      workgroups: multiply(rows, divideUp(lengthAt(shift), tile)),
    });
    return keysOut;
  };

  const roomFor = (length: number): Selected => ({
    keysOut: forEachRow(bytes * length),
    positionsOut: forEachRow(4 * length),
  });

  const argumentsFor = (source: Source, shape: Shape, chunks: number, output: Selected) => {
    const { keysIn, chosen, shift, groupShift = 0, listed = 0 } = source;
    const kind = { CHOSEN: Number(!!chosen), GROUPED: Number(groupShift > 0), LISTED: Number(listed > 0) };
    return {
      constants: { ...itemOf(keysIn), ...selectShape(shape), ...kind },
      parameters: { ...common, shift, groupShift, listed, chunks },
      bindings: { ...output, state, keysIn, chosen },
      workgroups: multiply(rows, chunks),
    };
  };

  const addSweeps = (stage: string, source: Source, shape: Shape, chunks: number, output: Selected) => {
    const { parameters, bindings, ...rest } = argumentsFor(source, shape, chunks, output);
    const tallies = forEachRow(4 * chunks * 2 * RADIX);
    const progress = forEachRow(4 * chunks * PROGRESS_WORDS);
    // A round for each digit, and one that collects.
    for (let round = 0; round <= bytes; round++) {
      builder.dispatch(stage, SWEEP, {
        ...rest,
        parameters: { ...parameters, round },
        bindings: { ...bindings, tallies, progress },
      });
    }
  };

  const addLevel = (level: number, own: Strategy, keysIn: Range, shift: number, output: Selected): void => {
    let source: Source = { keysIn, shift };
    let candidates = highest(lengthAt(shift));
    if (own.groups) {
      const groupShift = own.groups.shift;
      const leaders = addLeaders(`lead ${level}`, keysIn, shift, groupShift);
      const groups = roomFor(k);
      addLevel(level + 1, own.groups.leaders, leaders, shift + groupShift, groups);
      source = { ...source, chosen: groups.positionsOut, groupShift };
      candidates = k * 2 ** groupShift;
    }
    for (const shape of own.heats) {
      const chunks = Math.max(2, Math.ceil(candidates / tileOf(shape)));
      candidates = chunks * k;
      const list = roomFor(candidates);
      builder.dispatch(`heats ${level}`, SELECT, argumentsFor(source, shape, chunks, list));
      source = { keysIn: list.keysOut, chosen: list.positionsOut, shift, listed: candidates };
    }
    const stage = `select ${level}`;
    if (own.chunks) addSweeps(stage, source, own.last, own.chunks, output);
    else builder.dispatch(stage, SELECT, argumentsFor(source, own.last, 1, output));
  };
  addLevel(1, strategy, keys, 0, selected);
}
