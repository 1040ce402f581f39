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
import { type Strategy, strategyOf } from './strategy.js';
import type { TopKTuning } from './types.js';

const [ROWS, ROW_LENGTH, K] = [2, 1501, 37];

/** The same kernels, for few keys. */
function shrunk({ workgroupSize, chunks, groups }: Strategy): Strategy {
  return {
    workgroupSize,
    chunks: Math.min(chunks, 3),
    groups: groups && { shift: Math.log2(SHARE), leaders: shrunk(groups.leaders) },
  };
}

export function selectionTrial(
  wanted: TopKRequest,
  tuning: TopKTuning,
  limits: Limits,
  withKeys = true,
): Trial {
  const { keyType, narrow } = wanted;
  const [count, width] = [ROWS * ROW_LENGTH, keyBytes(keyType) / 4];
  const request = {
    keyType,
    narrow,
    maxCount: count,
    k: K,
    rowLength: ROW_LENGTH,
    order: 'ascending',
  } as const;
  const keys = trialKeys(count, request);
  return {
    plan: buildPlan(limits, count, (builder) => {
      const { taken, keys, keysOut, positionsOut } = argumentsOf(builder, request);
      const strategy = shrunk(strategyOf(wanted, tuning, limits));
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
        trialOrder(keys, width, row * ROW_LENGTH, (row + 1) * ROW_LENGTH)
          .slice(0, K)
          .sort((a, b) => a - b),
      ).flat();
      return {
        ...(withKeys && { outputKeys: storedKeys(request, keysAt(keys, width, positions)) }),
        outputIndices: Uint32Array.from(positions, (position) => position % ROW_LENGTH),
      };
    },
  };
}
