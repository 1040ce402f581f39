import type { EncodeOptions, SorterOptions } from '@vrdx/core';
import { createSorterOn } from '@vrdx/core/internal';
import { type Context, casesOf, only } from '../case.js';
import { type Codes, expect, expectEqual, expectRefusal, type Mentions, within } from '../expect.js';
import { createJob } from '../job.js';
import { mixed } from '../keys.js';
import { plain } from '../paths.js';

type Refusal = [change: Record<string, unknown>, codes: Codes, mentions?: Mentions];

const MAX_COUNT = 1024;
const INVALID: Codes = ['INVALID_ARGUMENT', 'INVALID_OPTION'];

const requestOf = ({ shape }: Context): SorterOptions => ({
  keyType: 'u32',
  values: 'u32',
  maxCount: MAX_COUNT,
  scratch: 'caller',
  tuning: plain(shape),
});

async function refusesOptions(context: Context, refusals: readonly Refusal[]): Promise<void> {
  for (const [change, codes, mentions] of refusals) {
    const create = () => createSorterOn(context.backend, { ...requestOf(context), ...change });
    await within(JSON.stringify(change), () => expectRefusal(create, codes, mentions));
  }
}

/** Each change to a good call must throw with nothing recorded, and leave the encoder fit for the good call. */
async function refusesEncodes(
  context: Context,
  refusalsOf: (buffer: (size: number) => Promise<unknown>, scratchSize: number) => Promise<Refusal[]>,
): Promise<void> {
  const { backend, random } = context;
  const request = requestOf(context);
  const sorter = await createSorterOn(backend, request);
  const job = await createJob(context, sorter, request, { keys: mixed('u32', MAX_COUNT, random) });
  backend.take();
  const refusals = await refusalsOf((size) => backend.createBuffer(size), sorter.storageRequirements.size);
  const { buffers } = backend.take();
  const encoder = backend.createEncoder();
  for (const [row, [change, codes, mentions]] of refusals.entries()) {
    await within(`row ${row}, which changes ${Object.keys(change)}`, async () => {
      const options = { ...job.options, ...change } as EncodeOptions;
      await expectRefusal(() => void sorter.encode(encoder, options), codes, mentions);
      expectEqual(backend.take().recordings, 0, 'the number of recordings');
    });
  }
  sorter.encode(encoder, job.options);
  await backend.submit(encoder);
  await job.verify();
  for (const each of [...buffers, job, sorter]) each.destroy();
}

export const refusalCases = casesOf(
  'bad-input',
  {
    'unknown option values': (context) =>
      refusesOptions(context, [
        [{ keyType: 'u8' }, 'INVALID_OPTION', ['u8', 'bf16', 'u32', 'f64']],
        [{ keyType: undefined }, 'INVALID_OPTION', ['keyType']],
        [{ keyType: 'toString' }, 'INVALID_OPTION', ['keyType']],
        [{ values: 'u64' }, 'INVALID_OPTION', ['u64', 'indices']],
        [{ values: true }, 'INVALID_OPTION', ['values']],
        [{ order: 'desc' }, 'INVALID_OPTION', ['ascending', 'descending']],
        [{ scratch: 'mine' }, 'INVALID_OPTION', ['mine', 'own', 'caller']],
        ...[undefined, -1, 1.5, Number.NaN, '100'].map(
          (maxCount): Refusal => [{ maxCount }, 'INVALID_OPTION', ['maxCount']],
        ),
        [{ maxCount: 2 ** 33 }, 'COUNT_TOO_LARGE', [2 ** 33]],
        ...[[0, 33], [-1, 8], [9, 4], [0.5, 8], [8], 8].map(
          (bits): Refusal => [{ bits }, 'INVALID_OPTION', ['bits']],
        ),
        [{ keyType: 'i32', bits: [0, 8] }, 'INVALID_OPTION', ['bits', 'unsigned']],
        [{ keyType: 'f64', bits: [8, 32] }, 'INVALID_OPTION', ['bits', 'unsigned', 64]],
        [{ keepKeys: 'yes' }, 'INVALID_OPTION', ['keepKeys', 'yes']],
        [{ quickStart: 1 }, 'INVALID_OPTION', ['quickStart', 'true']],
        [{ keepKeys: true, values: 'none' }, 'INVALID_OPTION', ['keepKeys', 'indices']],
        [{ profile: { format: 'none' } }, 'INVALID_PROFILE'],
      ]),

    'tunings that the device cannot run': async (context) => {
      const tuning = (change: object) => ({ tuning: { ...plain(context.shape), ...change } });
      await refusesOptions(context, [
        [tuning({ workgroupSize: 2048 }), 'INVALID_TUNING', ['workgroupSize', 2048]],
        [tuning({ workgroupSize: 100 }), 'INVALID_TUNING', ['workgroupSize', 100]],
        [tuning({ workgroupSize: '64' }), 'INVALID_TUNING', ['workgroupSize']],
        [tuning({ partitionDivision: 0 }), 'INVALID_TUNING', ['partitionDivision']],
        [tuning({ finishDivision: 4 }), 'INVALID_TUNING', ['finishDivision']],
        [tuning({ algorithm: 'onesweep' }), 'INVALID_TUNING', ['onesweep']],
        [tuning({ tileSize: 512 }), 'INVALID_TUNING', ['tileSize']],
        [{ tuning: 256 }, 'INVALID_TUNING'],
      ]);
      const backend = context.backend.lowered({
        workgroupSize: 256,
        workgroupMemory: 16384,
        subgroups: undefined,
      });
      const barrier = { ranking: 'barrier', workgroupSize: 256 };
      await refusesOptions({ ...context, backend }, [
        [tuning({ ...barrier, workgroupSize: 512 }), 'INVALID_TUNING', [512, 256]],
        [tuning({ ...barrier, partitionDivision: 32 }), 'INVALID_TUNING', ['memory', 16384]],
        [tuning({ ranking: 'subgroup' }), 'INVALID_TUNING', ['subgroups']],
      ]);
    },

    counts: (context) =>
      refusesEncodes(context, async (buffer) => [
        [{ count: MAX_COUNT + 1 }, 'COUNT_TOO_LARGE', [MAX_COUNT + 1, MAX_COUNT]],
        ...[-1, 1.5, Number.NaN, '5', 5n, undefined, null, {}].map(
          (count): Refusal => [{ count }, INVALID, ['count']],
        ),
        [{ count: { buffer: await buffer(16), offset: 16 } }, 'BUFFER_TOO_SMALL', ['count', 16]],
      ]),

    'buffers that are too small': (context) =>
      refusesEncodes(context, async (buffer, scratchSize) => {
        const bytes = 4 * MAX_COUNT;
        const { alignment } = context.backend.info.limits;
        const short = await buffer(bytes - 4);
        return [
          [{ keys: short }, 'BUFFER_TOO_SMALL', ['keys', bytes - 4]],
          [{ values: short }, 'BUFFER_TOO_SMALL', ['values', bytes - 4]],
          [{ keys: { buffer: await buffer(bytes), offset: alignment } }, 'BUFFER_TOO_SMALL', ['keys']],
          [{ keys: { buffer: short, offset: 2 * bytes } }, 'BUFFER_TOO_SMALL', ['keys']],
          [{ scratch: await buffer(scratchSize - 4) }, 'BUFFER_TOO_SMALL', ['scratch', scratchSize]],
          [
            { keys: { buffer: await buffer(bytes), size: bytes - 4 } },
            'BUFFER_TOO_SMALL',
            ['keys', bytes - 4],
          ],
          [
            { keys: { buffer: await buffer(bytes), size: bytes + 4 } },
            'BUFFER_TOO_SMALL',
            ['keys', bytes + 4],
          ],
          [{ count: { buffer: short, size: 0 } }, 'BUFFER_TOO_SMALL', ['count']],
          // A count on the GPU can be as large as maxCount.
          [{ keys: short, count: await buffer(4) }, 'BUFFER_TOO_SMALL', ['keys']],
        ];
      }),

    offsets: (context) =>
      refusesEncodes(context, async (create, scratchSize) => {
        const { alignment } = context.backend.info.limits;
        const buffer = await create(2 * scratchSize);
        return [
          ...['keys', 'values', 'scratch'].map(
            (name): Refusal => [
              { [name]: { buffer, offset: alignment / 2 } },
              'MISALIGNED_OFFSET',
              [name, alignment],
            ],
          ),
          [{ count: { buffer, offset: 6 } }, 'MISALIGNED_OFFSET', ['count', 6, 4]],
          [{ count: { buffer, byteOffset: 4 } }, 'INVALID_ARGUMENT', ['count', 'byteOffset', 'offset']],
          [{ keys: { buffer, size: '4096' } }, 'INVALID_ARGUMENT', ['keys.size']],
          ...[-alignment, 0.5, Number.NaN, '0'].map(
            (offset): Refusal => [
              { keys: { buffer, offset } },
              [...INVALID, 'MISALIGNED_OFFSET'],
              ['offset'],
            ],
          ),
        ];
      }),

    'overlapping buffers': (context) =>
      refusesEncodes(context, async (create, scratchSize) => {
        const buffer = await create(2 * scratchSize);
        const last = { buffer, offset: 4 * MAX_COUNT - context.backend.info.limits.alignment };
        return [
          [{ keys: buffer, values: buffer }, 'OVERLAPPING_BUFFERS', ['keys', 'values']],
          [{ keys: buffer, values: last }, 'OVERLAPPING_BUFFERS', ['keys', 'values']],
          [{ keys: last, values: buffer }, 'OVERLAPPING_BUFFERS', ['keys', 'values']],
          [{ keys: buffer, scratch: last }, 'OVERLAPPING_BUFFERS', ['keys', 'scratch']],
          [{ values: last, scratch: buffer }, 'OVERLAPPING_BUFFERS', ['values', 'scratch']],
          [{ keys: buffer, count: { buffer, offset: 8 } }, 'OVERLAPPING_BUFFERS', ['keys', 'count']],
          [{ scratch: buffer, count: { buffer, offset: 8 } }, 'OVERLAPPING_BUFFERS', ['scratch', 'count']],
        ];
      }),

    'missing and foreign arguments': (context) =>
      refusesEncodes(context, async () => {
        const querySet = context.backend.createQuerySet(2);
        return [
          ...['keys', 'values', 'scratch'].flatMap((name) =>
            [undefined, null, new Uint32Array(MAX_COUNT), { size: 2 ** 20 }].map(
              (value): Refusal => [{ [name]: value }, INVALID, [name]],
            ),
          ),
          [{ stageTimestamps: { querySet } }, [...INVALID, 'BUFFER_TOO_SMALL']],
          [{ timestampWrites: { querySet, endOfPassWriteIndex: 2 } }, [...INVALID, 'BUFFER_TOO_SMALL']],
          [{ timestampWrites: { querySet: {}, endOfPassWriteIndex: 0 } }, INVALID],
        ];
      }),

    'a wrong encoder, and a destroyed sorter': async (context) => {
      const { backend, random } = context;
      const request = requestOf(context);
      const sorter = await createSorterOn(backend, request);
      expect(sorter.tuningSource === 'caller', `tuningSource is ${sorter.tuningSource}`);
      const job = await createJob(context, sorter, request, { keys: mixed('u32', 100, random) });
      for (const wrong of [undefined, {}])
        await expectRefusal(() => sorter.encode(wrong, job.options), INVALID);
      sorter.destroy();
      sorter.destroy();
      const encoder = backend.createEncoder();
      await expectRefusal(() => sorter.encode(encoder, job.options), 'DESTROYED');
      await backend.submit(encoder);
      await job.verifyUntouched();
      job.destroy();
    },
  },
  only('int32-pairs'),
);
