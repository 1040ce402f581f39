import { argsortOn, sortOn, topKOn } from '@vrdx/core/internal';
import { type Case, type Context, casesOf, only } from '../case.js';
import { expect, expectWords } from '../expect.js';
import { distinct, edges, mixed, uniform } from '../keys.js';
import { offsetsOf } from '../layouts.js';
import { everyPath } from '../paths.js';
import { gather, referenceOrder } from '../reference.js';
import { expectHostSort, HOST_CASES, type HostContext, type HostSorts } from './host.js';
import { expectHostTopK } from './host-top-k.js';

/** Small, so that little data needs several parts, but room for the self-check's work area of 18 KiB. */
const SMALL_BINDING = 2 ** 15;

function hostOf({ backend, shape, random }: Context): HostContext {
  const tuning = everyPath(shape);
  const host: HostSorts = {
    sort: (keys, options) => sortOn(backend, keys, { tuning, ...options }),
    argsort: (keys, options) => argsortOn(backend, keys, { tuning, ...options }),
    topK: (keys, options) => topKOn(backend, keys, { tuning, ...options }),
  };
  return { host, random };
}

export const gpuHostCases: Case[] = [
  ...HOST_CASES.map(({ name, run }) => ({ name, run: (context: Context) => run(hostOf(context)) })),

  ...casesOf('host', {
    'larger than one binding': async (context, { flavours, width }) => {
      const small = hostOf({ ...context, backend: context.backend.lowered({ bindingSize: SMALL_BINDING }) });
      const fitting = (8 * SMALL_BINDING) / width;
      const inputs = [
        [mixed, fitting + 1],
        [distinct(3), 2 * fitting + 5],
        [edges, 3 * fitting],
        [uniform, 5 * fitting - 1],
      ] as const;
      for (const [i, { keyType, ...flavour }] of [...flavours, ...flavours].slice(0, 8).entries()) {
        const [distribution, count] = inputs[(i + (i >> 2)) % inputs.length];
        const range = keyType.startsWith('u') ? ([3, width - 7] as const) : ([width - 8 - i, width] as const);
        const bits = i % 3 === 0 ? range : undefined;
        const memory = i % 2 ? ArrayBuffer : undefined;
        await expectHostSort(small, distribution(keyType, count, context.random), {
          ...flavour,
          bits,
          memory,
        });
      }
    },

    'rows and segments larger than one binding': async (context, { flavours, width }) => {
      const { random } = context;
      const small = hostOf({ ...context, backend: context.backend.lowered({ bindingSize: SMALL_BINDING }) });
      const fitting = (8 * SMALL_BINDING) / width;
      const lengths = [...Array(fitting + 9).fill(1), 2 * fitting + 3, ...Array(30).fill(333), fitting];
      const divisions = [
        { count: 100 * 210, rowLength: 100 },
        { count: 2 * (fitting + 1), rowLength: fitting + 1 },
        offsetsOf(lengths, random),
      ];
      for (const { count, ...division } of divisions) {
        for (const { keyType, ...flavour } of [flavours[0], flavours[flavours.length - 1]]) {
          await expectHostSort(small, mixed(keyType, count, random), { ...flavour, ...division });
        }
      }
    },
  }),

  ...casesOf(
    'host',
    {
      'top-k larger than one binding': async (context, { flavours, width }) => {
        const { random } = context;
        const small = hostOf({
          ...context,
          backend: context.backend.lowered({ bindingSize: SMALL_BINDING }),
        });
        const long = (2.5 * 8 * SMALL_BINDING) / width;
        const calls = [
          [long, 50],
          [long, long - 1],
          [2 * long, 7, long],
          [100 * 210, 9, 100],
        ];
        for (const [count, k, rowLength] of calls) {
          const { keyType, order } = random.pick(flavours);
          await expectHostTopK(small, random.pick([mixed, edges])(keyType, count, random), {
            k,
            rowLength,
            order,
          });
        }
      },
    },
    only('int32-pairs', 'float64-pairs'),
  ),

  ...casesOf(
    'host',
    {
      // The nth read fails, for each n until a sort gets through.
      'a failure leaves the arrays unchanged': async (context) => {
        const keys = uniform('u32', SMALL_BINDING / 4 + 1, context.random) as Uint32Array;
        const values = context.random.words(keys.length);
        const [keysBefore, valuesBefore] = [keys.slice(), values.slice()];
        const small = { bindingSize: SMALL_BINDING };
        const settings = [[{}], [small], [{}, 3], [small, 3]] as const;
        for (const [limits, rowLength] of settings) {
          const healthy = context.backend.lowered(limits);
          let readsLeft = Number.POSITIVE_INFINITY;
          const backend: typeof healthy = {
            ...healthy,
            read: (...args) =>
              readsLeft-- > 0 ? healthy.read(...args) : Promise.reject(new Error('injected')),
          };
          const { host } = hostOf({ ...context, backend });
          await host.sort(keys.slice(0, 100), { values: values.slice(0, 100) });
          for (let allowed = 0; ; allowed++) {
            readsLeft = allowed;
            const sorted = await Promise.resolve(host.sort(keys, { values, rowLength })).then(
              () => true,
              () => false,
            );
            if (sorted) break;
            expect(readsLeft < 0, 'the sort failed with no failure injected');
            expectWords(keys, keysBefore, `keys after read ${allowed} failed`);
            expectWords(values, valuesBefore, `values after read ${allowed} failed`);
          }
          expectWords(
            values,
            gather(valuesBefore, referenceOrder(keysBefore, { rowLength })),
            'values after the failures',
          );
          keys.set(keysBefore);
          values.set(valuesBefore);
        }
      },
    },
    only('int32-pairs'),
  ),
];
