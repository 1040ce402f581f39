import type { KeyType, SelectorEncodeOptions, SelectorOptions, TopKTuning } from '@vrdx/core';
import { createTopKOn, NEVER } from '@vrdx/core/internal';
import { checkCall, withRunner } from '../around/call.js';
import { type Case, type Context, casesOf, only } from '../case.js';
import { type Codes, expectEqual, expectRefusal, type Mentions, within } from '../expect.js';
import { DISTRIBUTIONS, type Distribution, distinct, edges, fromNumbers, mixed } from '../keys.js';
import { capacityOf } from '../paths.js';
import { gather, indicesOf, referenceTop, wordsOf } from '../reference.js';
import { runAll } from '../trial.js';
import type { Variant } from '../variants.js';

/** One call. What is left out is picked at random. */
interface Trial extends Partial<SelectorOptions> {
  readonly keyType?: KeyType;
  readonly k: number;
  readonly count: number;
  readonly label?: string;
  readonly keys?: Distribution;
  readonly gpuCount?: number;
  /** The kernels of the selection that it must run, in order. */
  readonly kernels?: string;
}

async function runTrial(context: Context, variant: Variant, trial: Trial): Promise<void> {
  const { backend, random, shape } = context;
  const { label, keys: distribution = mixed, count, gpuCount: given, kernels, ...own } = trial;
  const { keyType, order } = random.pick(variant.flavours);
  const options = {
    keyType,
    order,
    maxCount: count,
    ...own,
    tuning: own.tuning && { ...shape, ...own.tuning },
  };
  const { k, rowLength, maxCount } = options;
  const gpuCount = given ?? (random.below(2) ? count : undefined);
  const room = gpuCount === undefined ? count : maxCount;
  const taken = rowLength ? Math.floor(room / rowLength) * k : k;
  const width = variant.width / 32;
  const keys = distribution(options.keyType, count, random);
  const positions = referenceTop(keys, options);
  const outputKeys = { room: taken * width, result: gather(keys, positions) };
  const outputIndices = { room: taken, result: indicesOf(positions, options) };

  await within(label ?? 'mixed', () =>
    withRunner(createTopKOn, context, options, async (selector) => {
      for (const outputs of [
        { outputKeys, outputIndices },
        random.pick([{ outputKeys }, { outputIndices }]),
      ]) {
        backend.take();
        const operands = { keys: { room: room * width, data: wordsOf(keys) }, ...outputs };
        await checkCall(context, selector, { count, gpuCount, room }, operands);
        const ran = backend
          .take()
          .launches.filter(({ kernel }) => kernel.declaration.shaders.folder === 'topk');
        const names = ran
          .map(({ kernel }) => kernel.name)
          .join(' ')
          .replace(new RegExp(`sweep( sweep){${variant.width / 8}}`, 'g'), 'sweeps');
        if (kernels) expectEqual(names, kernels, 'the kernels');
      }
    }),
  );
}

const run = (context: Context, variant: Variant, trials: Trial[]) =>
  runAll(trials, (trial) => runTrial(context, variant, trial));

const DIRECT: Partial<TopKTuning> = { groupsFrom: NEVER, selectUpTo: NEVER };
const CHUNKS = { ...DIRECT, selectUpTo: 256 };
const GROUPS = { ...DIRECT, groupsFrom: 0 };

/** The ways to select, each for a row of this length. All take the smallest tile, so that they share kernels. */
const WAYS = [
  { length: 251, k: 40, tuning: DIRECT, kernels: 'select' },
  { length: 2003, k: 150, tuning: CHUNKS, kernels: 'sweeps' },
  { length: 4001, k: 11, tuning: GROUPS, kernels: 'lead select select' },
  { length: 2051, k: 60, tuning: CHUNKS, kernels: 'select select select' },
  { length: 5001, k: 70, tuning: { ...CHUNKS, groupsFrom: 0 }, kernels: 'lead sweeps sweeps' },
  { length: 5001, k: 33, tuning: { ...CHUNKS, groupsFrom: 0 }, kernels: 'lead select select select select' },
];

function everyWay(rows?: number): Trial[] {
  return WAYS.map(({ length, ...way }) => ({
    ...way,
    count: (rows ?? 1) * length,
    rowLength: rows && length,
  }));
}

/** The first k in a descending order all lie in the last, partial group and its neighbours. */
const rising: Distribution = (type, count) => fromNumbers(type, count, (i) => i);

const zeros: Distribution = (type, count) => fromNumbers(type, count, () => 0);

async function refusesBadCalls({ backend, shape }: Context): Promise<void> {
  const base = { keyType: 'u32', maxCount: 100, k: 10, tuning: shape } as const;
  const create = (options: object) => createTopKOn(backend, { ...base, ...options });
  const badOptions: [object, Codes, Mentions][] = [
    [{ k: 101 }, 'INVALID_OPTION', [101, 100]],
    [{ k: 1.5 }, 'INVALID_OPTION', [1.5]],
    [{ rowLength: 9 }, 'INVALID_OPTION', [10, 9]],
    [{ rowLength: 101 }, 'INVALID_OPTION', [101, 100]],
    [{ keyType: 'f8' }, 'INVALID_OPTION', ['f8']],
    [{ maxCount: 2 ** 33 }, 'COUNT_TOO_LARGE', [2 ** 33]],
    [{ tuning: { groupsFrom: -1 } }, 'INVALID_TUNING', ['groupsFrom']],
  ];
  for (const [options, codes, mentions] of badOptions) {
    await within(JSON.stringify(options), () => expectRefusal(() => create(options), codes, mentions));
  }
  const [keys, outputKeys] = await Promise.all([400, 40].map((size) => backend.createBuffer(size)));
  const [whole, rows] = [await create({}), await create({ rowLength: 50 })];
  const badCalls: [typeof rows, Partial<SelectorEncodeOptions>, Codes, Mentions][] = [
    [whole, { count: 9 }, 'INVALID_OPTION', ['k is 10', 'count is 9']],
    [whole, { outputKeys: undefined }, 'INVALID_ARGUMENT', ['outputKeys', 'outputIndices']],
    [whole, { outputIndices: keys }, 'OVERLAPPING_BUFFERS', ['outputIndices']],
    [rows, { count: 60 }, 'LENGTH_MISMATCH', [60, 50]],
    [rows, {}, 'BUFFER_TOO_SMALL', [80, 40]],
  ];
  backend.take();
  for (const [selector, call, codes, mentions] of badCalls) {
    const encode = () => selector.encode(backend.createEncoder(), { keys, outputKeys, count: 100, ...call });
    await within(Object.keys(call).join(), () => expectRefusal(encode, codes, mentions));
  }
  expectEqual(backend.take().recordings, 0, 'the number of recordings');
  for (const each of [keys, outputKeys, whole, rows]) each.destroy();
}

export const topKCases: Case[] = [
  ...casesOf(
    'top-k',
    {
      'every type, order and way': (context, variant) =>
        run(
          context,
          variant,
          variant.flavours
            .filter(({ values }) => values === 'indices')
            .flatMap(({ keyType, order }) =>
              [...everyWay(), ...everyWay(3)].map((trial) => ({ ...trial, keyType, order })),
            ),
        ),

      distributions: (context, variant) =>
        run(
          context,
          variant,
          Object.entries({ ...DISTRIBUTIONS, rising }).flatMap(([label, keys]) =>
            everyWay(context.random.pick([undefined, 2])).map((trial) => ({ ...trial, label, keys })),
          ),
        ),

      // So that the k-th place falls on every special key, and among its ties.
      'every k among edge patterns': (context, variant) =>
        run(
          context,
          variant,
          Array.from({ length: 30 }, (_, i) => ({
            k: 1 + 10 * i,
            count: 291,
            keys: edges,
            tuning: i % 2 ? DIRECT : CHUNKS,
          })),
        ),
    },
    only('int32-pairs', 'float32-pairs', 'int64-pairs', 'float64-pairs'),
  ),

  ...casesOf(
    'top-k',
    {
      'k from none to all': (context, variant) => {
        const length = 2 * capacityOf(context.shape) + 3;
        const trials = [0, 1, 2, 33, length >> 1, length - 1, length].flatMap((k) => [
          { k, count: length, tuning: DIRECT },
          { k, count: 3 * length, rowLength: length, tuning: CHUNKS },
        ]);
        return run(context, variant, trials);
      },

      'counts below maxCount': (context, variant) =>
        run(
          context,
          variant,
          WAYS.flatMap(({ length, k, tuning }) => [
            ...[0, 1, k - 1, k, 8 * k + 1]
              .filter((count) => count < length)
              .map((count) => ({ k, tuning, maxCount: length, count, gpuCount: count })),
            { k, tuning, maxCount: length, count: length >> 1 },
            { k, tuning, count: length, gpuCount: 2 ** 32 - 1 },
            { k, tuning, rowLength: length, maxCount: 3 * length, count: length, gpuCount: 2 * length - 1 },
          ]),
        ),

      // A heat with fewer than k keys lists padding, which ties with the last of all keys.
      'padding among the last keys': (context, variant) =>
        run(
          context,
          variant,
          WAYS.flatMap(({ length, k, tuning }) =>
            [k, k + 1, Math.min(257, length), length].map((count) => ({
              ...({ keyType: 'u32', order: 'descending', keys: zeros } as const),
              ...{ k, tuning, maxCount: length, count, gpuCount: count },
            })),
          ),
        ),

      'the largest tiles': (context, variant) =>
        run(context, variant, [
          { k: 1000, count: 16_383, tuning: DIRECT },
          { k: 1000, count: 70_001, keys: distinct(2), tuning: DIRECT },
        ]),

      'leaders of leaders': (context, variant) =>
        run(
          context,
          variant,
          [mixed, distinct(2), rising].flatMap((keys) => [
            { k: 16, count: 70_001, keys, tuning: GROUPS, kernels: 'lead lead select select select' },
            { k: 1, count: 70_001, keys, tuning: GROUPS, kernels: 'lead select select' },
            { k: 100, count: 9001, keys, tuning: { groupsFrom: 0, selectUpTo: 0 } },
          ]),
        ),

      'grids of several dimensions': (context, variant) => {
        const narrow = { ...context, backend: context.backend.lowered({ workgroupsPerDimension: 5 }) };
        return run(narrow, variant, everyWay(7).slice(0, 4));
      },
    },
    only('int32-pairs'),
  ),

  ...casesOf('refusals', { 'top-k': refusesBadCalls }, only('int32-pairs')),

  ...casesOf(
    'defaults',
    {
      'top-k': (context, variant) =>
        run(context, variant, [
          { k: 50, count: 2 ** 17 + 1 },
          { k: 2000, count: 50_000, keys: DISTRIBUTIONS['1000 distinct'] },
        ]),
      'top-k of rows': (context, variant) =>
        run(context, variant, [
          { k: 8, rowLength: 256, count: 256 * 300 },
          { k: 20, rowLength: 16_385, count: 16_385 * 4 },
        ]),
    },
    only('float32-pairs'),
  ),

  ...casesOf(
    'hardware',
    {
      'top-k': (context, variant) =>
        run(context, variant, [
          ...[50, 1024, 65_536].map((k) => ({ k, count: 2 ** 20 + 1 })),
          { k: 20_000, count: 2 ** 20, keys: distinct(3) },
          { k: 50, rowLength: 50_257, count: 16 * 50_257 },
          { k: 5000, rowLength: 50_257, count: 16 * 50_257 },
          { k: 8, rowLength: 256, count: 2 ** 20 },
        ]),
    },
    only('float32-pairs', 'int64-pairs'),
  ),
];
