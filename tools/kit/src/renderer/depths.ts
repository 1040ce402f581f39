// The top bits of f32 depths, with and without `keepKeys`, beside CUB on the same bits.
import type { SorterOptions } from '@vrdx/core';
import { createSorterOn } from '@vrdx/core/internal';
import { NO_PROFILE } from '@vrdx/tuner/measure';
import { runCub } from '../contest.js';
import { generateSharedData } from '../data.js';
import type { Result } from '../result.js';
import { copyAll, type Entrant, runHeats } from './bench.js';
import { judgeOf, readWords } from './order.js';
import type { RendererSpec } from './workloads.js';

/** By the name of their results. */
const MODES = { both: false, keepKeys: true } as const;

export async function generateDepths(
  count: number,
  distribution: 'scene' | 'log-normal',
): Promise<Uint32Array> {
  const { keys } = (await generateSharedData({ keyType: 'f32', count, distribution, values: 'none' })).input;
  return new Uint32Array(keys.buffer, keys.byteOffset, count);
}

export function depthSorters({ count, bits }: RendererSpec): SorterOptions[] {
  return Object.values(MODES).map((keepKeys) => ({
    ...{ keyType: 'f32', maxCount: count, values: 'indices', bits: [32 - bits, 32] },
    ...{ keepKeys, scratch: 'caller', profile: NO_PROFILE },
  }));
}

export async function runDepths(spec: RendererSpec): Promise<Result[]> {
  const { count, bits } = spec;
  const depths = await generateDepths(count, 'log-normal');
  // They are positive, so their words have their order.
  const ranks = new Uint32Array(count);
  for (let i = 0; i < count; i++) ranks[i] = depths[i] >>> (32 - bits);
  const judge = judgeOf(ranks, count);
  const cub = await runCub(bits === 32 ? 'pairs' : `top${bits}`, 'f32', depths);
  const results = await runHeats(async ({ backend, own, buffer }) => {
    const [input, keys, values] = [await buffer(depths), await buffer(count), await buffer(count)];
    const sorters = await Promise.all(
      depthSorters(spec).map((options) => createSorterOn(backend, options).then(own)),
    );
    const scratch = await buffer(Math.max(...sorters.map((each) => each.storageRequirements.size)) / 4);
    const entrants = Object.entries(MODES).map(
      ([name, keepKeys], mode): Entrant => ({
        name,
        tuning: sorters[mode].tuning,
        encode: (encoder, call) => sorters[mode].encode(encoder, { ...call, keys, values, count, scratch }),
        async check() {
          const [order, found] = [
            await readWords(backend, values, count),
            await readWords(backend, keys, count),
          ];
          judge(order);
          for (let i = 0; i < count; i++) {
            if (found[i] !== depths[keepKeys ? i : order[i]]) throw new Error(`Wrong output: key ${i}.`);
          }
        },
      }),
    );
    return {
      entrants,
      restore: (encoder) => copyAll(backend, encoder, input, keys),
      spoil: (encoder) => copyAll(backend, encoder, input, values),
    };
  });
  return [...cub, ...results];
}
