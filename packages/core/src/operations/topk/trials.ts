import type { Limits } from '../../device.js';
import { keyBytes } from '../../keys.js';
import type { Trial } from '../../operation.js';
import { buildPlan } from '../../plan/builder.js';
import { noise } from '../../run/self-check.js';
import { keysAt, trialKeys, trialOrder } from '../segments/trials.js';
import { storedKeys } from '../sort/trials.js';
import { SHARE } from './constants.js';
import type { TopKRequest } from './options.js';
import { addOutput, argumentsOf } from './plan.js';
import { addSelection } from './selection.js';
import { type Strategy, strategyOf, tileOf } from './strategy.js';
import type { TopKTuning } from './types.js';

const [ROWS, LONGEST_ROW, K] = [2, 1501, 29];

/** The same kernels, for few keys. */
function shrunk({ chunks, groups, ...shapes }: Strategy): Strategy {
  return {
    ...shapes,
    chunks: chunks && Math.min(chunks, 3),
    groups: groups && { shift: Math.log2(SHARE), leaders: shrunk(groups.leaders) },
  };
}

/** The longest row that they serve. Any tile holds K of the shortest groups. */
function reachOf({ groups, heats, last, chunks }: Strategy): number {
  if (groups) return SHARE * reachOf(groups.leaders);
  const end = chunks ? Infinity : tileOf(last);
  return heats.reduceRight((listed, shape) => Math.floor(listed / K) * tileOf(shape), end);
}

export function selectionTrial(
  wanted: TopKRequest,
  tuning: TopKTuning,
  limits: Limits,
  withKeys = true,
): Trial {
  const { keyType, narrow } = wanted;
  const strategy = shrunk(strategyOf(wanted, tuning, limits));
  const rowLength = Math.min(LONGEST_ROW, reachOf(strategy) - 3);
  const [count, width] = [ROWS * rowLength, keyBytes(keyType) / 4];
  const request = {
    keyType,
    narrow,
    maxCount: count,
    k: K,
    rowLength,
    order: 'ascending',
  } as const;
  const keys = trialKeys(count, request);
  return {
    plan: buildPlan(limits, count, (builder) => {
      const { taken, keys, keysOut, positionsOut } = argumentsOf(builder, request);
      addOutput(builder, request, taken, withKeys ? keysOut : undefined, (words) =>
        addSelection(builder, request, strategy, keys, { keysOut: words, positionsOut }),
      );
    }),
    count,
    arrays: {
      keys: storedKeys(request, keys),
      outputKeys: storedKeys(request, noise(ROWS * K * width)),
      outputIndices: noise(ROWS * K),
    },
    expected() {
      const positions = Array.from({ length: ROWS }, (_, row) =>
        trialOrder(keys, width, row * rowLength, (row + 1) * rowLength)
          .slice(0, K)
          .sort((a, b) => a - b),
      ).flat();
      return {
        ...(withKeys && { outputKeys: storedKeys(request, keysAt(keys, width, positions)) }),
        outputIndices: Uint32Array.from(positions, (position) => position % rowLength),
      };
    },
  };
}
