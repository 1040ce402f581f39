import type { KeyArray, TopKOptions } from '@vrdx/core';
import { type Codes, expect, expectRefusal, expectWords, type Mentions, within } from '../expect.js';
import { edges, mixed } from '../keys.js';
import { gather, indicesOf, referenceTop, wordsOf } from '../reference.js';
import type { Variant } from '../variants.js';
import type { HostContext } from './host.js';

export function expectHostTopK({ host }: HostContext, input: KeyArray, options: TopKOptions): Promise<void> {
  return within(`${input.length} of ${input.constructor.name} ${JSON.stringify(options)}`, async () => {
    const before = wordsOf(input).slice();
    const { keys, indices } = await host.topK(input, options);
    const positions = referenceTop(input, options);
    expect(keys.constructor === input.constructor, `the keys are a ${keys.constructor.name}`);
    expectWords(indices, indicesOf(positions, options), 'indices');
    expectWords(wordsOf(keys), gather(input, positions), 'keys');
    expectWords(wordsOf(input), before, 'the input');
  });
}

export const TOP_K_TOPICS: Record<string, (context: HostContext, variant: Variant) => Promise<void>> = {
  'top-k': async (context, { flavours }) => {
    const { random } = context;
    const calls = [
      [0, 0],
      [0, 2, 5],
      [9, 0],
      [1, 1],
      [300, 300],
      [5000, 50],
      [40 * 33, 8, 33],
      [3 * 700, 700, 700],
    ];
    for (const [count, k, rowLength] of calls) {
      for (const order of [undefined, 'ascending'] as const) {
        const keys = random
          .pick([mixed, edges])(random.pick(flavours).keyType, count + 1, random)
          .subarray(1);
        await expectHostTopK(context, keys, { k, rowLength, order });
      }
    }
  },

  'bad top-k': async ({ host, random }, { flavours }) => {
    const keys = mixed(flavours[0].keyType, 20, random);
    const refusals: [options: unknown, Codes, Mentions][] = [
      [{}, 'INVALID_OPTION', ['k is undefined']],
      [{ k: -1 }, 'INVALID_OPTION', ['k is -1']],
      [{ k: 21 }, 'INVALID_OPTION', [21, 20]],
      [{ k: 6, rowLength: 5 }, 'INVALID_OPTION', ['k is 6', 'rowLength is 5']],
      [{ k: 2, rowLength: 7 }, 'LENGTH_MISMATCH', [20, 7]],
      [{ k: 2, order: 'up' }, 'INVALID_OPTION', ['up']],
      [{ k: 2, largest: true }, 'INVALID_OPTION', ['largest']],
    ];
    for (const [options, codes, mentions] of refusals) {
      await within(`${JSON.stringify(options)}`, () =>
        expectRefusal(() => host.topK(keys, options as never), codes, mentions),
      );
    }
  },
};
