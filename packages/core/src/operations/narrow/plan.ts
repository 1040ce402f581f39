// For operations whose kernels move whole words: narrow keys go into a temporary, and come back from it.
import type { Narrow } from '../../keys.js';
import type { Builder, Range } from '../../plan/builder.js';
import { divideUp, type Expression } from '../../plan/expression.js';
import { addCount } from '../job/plan.js';
import { upTo } from '../sort/shapes.js';
import { PACK, WIDEN } from './kernels.js';

const TILE = 2048;

/** There are `each` keys for every `unit` of the caller's count, and at most `most`. */
type Share = Readonly<Record<'unit' | 'each' | 'most', Expression>>;

function conversionOf(builder: Builder, NARROW: Narrow, keysIn: Range, keysOut: Range) {
  const { state, parameters, grid } = addCount(builder, builder.count, TILE);
  const constants = { WORKGROUP_SIZE: upTo(256, builder.limits), WIDE: 0, NARROW, TILE };
  return { constants, parameters, bindings: { state, keysIn, keysOut }, ...grid };
}

export function addWidening(builder: Builder, narrow: Narrow, packed: Range, wide: Range): void {
  builder.dispatch('widen', WIDEN, conversionOf(builder, narrow, packed, wide));
}

export function addPacking(builder: Builder, narrow: Narrow, wide: Range, packed: Range, share: Share): void {
  const { parameters, constants, bindings } = conversionOf(builder, narrow, wide, packed);
  builder.dispatch('narrow', PACK, {
    constants,
    parameters: { ...parameters, ...share },
    bindings,
    workgroups: divideUp(share.most, TILE),
  });
}
