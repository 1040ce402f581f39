import { createCompactorOn, createGathererOn, createRangeFinderOn, createScanOn } from '@vrdx/core/internal';
import { type Context, casesOf, only } from '../case.js';
import { type Codes, expectEqual, expectRefusal, type Mentions, within } from '../expect.js';
import type { AnyRunner } from './call.js';
import { SMALL_TILES } from './gather.js';
import { SMALL_CHUNKS } from './totals.js';

type Refusal = [change: object, codes: Codes, mentions: Mentions];
type Create = (backend: Context['backend'], options: never) => Promise<AnyRunner>;

const BINDING = 2 ** 16;
const maxCount = 256;

/** Each change to good options, and to a good call, must throw with nothing recorded. */
async function refuses(
  context: Context,
  create: Create,
  options: object,
  badOptions: Refusal[],
  callsOf: (at: (kilobyte: number, bytes?: number) => object) => [good: object, ...bad: Refusal[]],
): Promise<void> {
  const backend = context.backend.lowered({ bindingSize: BINDING });
  const common: Refusal[] = [
    [{ maxCount: undefined }, 'INVALID_OPTION', ['maxCount']],
    [{ maxCount: BINDING }, 'COUNT_TOO_LARGE', [BINDING]],
    [{ order: 'descending' }, 'INVALID_OPTION', ['order']],
    [{ tuning: { division: 0 } }, 'INVALID_TUNING', ['division']],
    [{ tuning: { ranking: 'barrier' } }, 'INVALID_TUNING', ['ranking']],
  ];
  for (const [change, codes, mentions] of [...common, ...badOptions]) {
    const attempt = () => create(backend, { maxCount, ...options, ...change } as never);
    await within(JSON.stringify(change), () => expectRefusal(attempt, codes, mentions));
  }

  const runner = await create(backend, { maxCount, ...options } as never);
  const buffer = await backend.createBuffer(2 * BINDING);
  const [good, ...bad] = callsOf((kilobyte, bytes = 0) => ({ buffer, offset: 1024 * kilobyte + bytes }));
  const encoder = backend.createEncoder();
  const encode = (change: object) => runner.encode(encoder, { count: maxCount, ...good, ...change } as never);
  bad.push(
    [{ count: maxCount + 1 }, 'COUNT_TOO_LARGE', [maxCount + 1]],
    [{ values: buffer }, 'INVALID_OPTION', ['values']],
  );
  backend.take();
  for (const [row, [change, codes, mentions]] of bad.entries()) {
    await within(`row ${row}`, () => expectRefusal(() => encode(change), codes, mentions));
  }
  expectEqual(backend.take().recordings, 0, 'the number of recordings');
  encode({});
  await backend.submit(encoder);
  runner.destroy();
  await expectRefusal(() => encode({}), 'DESTROYED');
  buffer.destroy();
}

export const aroundRefusalCases = casesOf(
  'bad-input',
  {
    'to a scan': (context) =>
      refuses(
        context,
        createScanOn,
        { tuning: SMALL_CHUNKS },
        [[{ inclusive: 1 }, 'INVALID_OPTION', ['inclusive', 'true']]],
        (at) => [
          { input: at(0), output: at(1) },
          [{ output: undefined }, 'INVALID_ARGUMENT', ['output']],
          [{ output: at(0, 512) }, 'OVERLAPPING_BUFFERS', ['input', 'output']],
          [{ output: at(127, 512) }, 'BUFFER_TOO_SMALL', ['output']],
          [{ total: at(1, 8) }, 'OVERLAPPING_BUFFERS', ['total']],
          [{ total: at(2, 2) }, 'MISALIGNED_OFFSET', ['total']],
          [{ dispatch: at(2) }, 'INVALID_ARGUMENT', ['dispatch.workgroupSize']],
          [{ dispatch: { ...at(2), workgroupSize: 0 } }, 'INVALID_ARGUMENT', ['dispatch.workgroupSize']],
          [
            { dispatch: { ...at(2), workgroupSize: 2 ** 32 } },
            'INVALID_ARGUMENT',
            ['dispatch.workgroupSize'],
          ],
          [{ dispatch: { ...at(128, -8), workgroupSize: 1 } }, 'BUFFER_TOO_SMALL', ['dispatch']],
          [
            { total: at(2, 8), dispatch: { ...at(2), workgroupSize: 1 } },
            'OVERLAPPING_BUFFERS',
            ['dispatch'],
          ],
        ],
      ),

    'to a compactor': (context) =>
      refuses(context, createCompactorOn, { tuning: SMALL_CHUNKS }, [], (at) => [
        { flags: at(0), indices: at(1), total: at(2) },
        [{ total: undefined }, 'INVALID_ARGUMENT', ['total']],
        [{ indices: at(0) }, 'OVERLAPPING_BUFFERS', ['indices', 'flags']],
        [{ keys: at(3) }, 'INVALID_ARGUMENT', ['outputKeys']],
        [{ outputKeys: at(3) }, 'INVALID_ARGUMENT', ['keys']],
        [{ keys: at(3), outputKeys: at(3) }, 'OVERLAPPING_BUFFERS', ['outputKeys']],
        [{ count: at(2) }, 'OVERLAPPING_BUFFERS', ['count', 'total']],
      ]),

    'to a gatherer': (context) =>
      refuses(
        context,
        createGathererOn,
        { stride: 4, tuning: SMALL_TILES },
        [undefined, 0, 6, '16', 2 * BINDING].map((stride) => [{ stride }, 'INVALID_OPTION', ['stride']]),
        (at) => [
          { indices: at(0), output: at(1), source: at(100) },
          [{ source: at(2) }, 'INVALID_ARGUMENT', ['source', BINDING, 'size']],
          [{ output: at(101) }, 'OVERLAPPING_BUFFERS', ['source', 'output']],
          [{ source: { ...at(127), size: 2048 } }, 'BUFFER_TOO_SMALL', ['source']],
          [{ source: at(100, 4) }, 'MISALIGNED_OFFSET', ['source']],
        ],
      ),

    'to a range finder': (context) =>
      refuses(
        context,
        createRangeFinderOn,
        { keyType: 'u32', rangeCount: 256, tuning: SMALL_TILES },
        [
          [{ keyType: 'f32' }, 'INVALID_OPTION', ['f32', 'u64']],
          [{ bits: [8, 33] }, 'INVALID_OPTION', ['bits', 32]],
          [{ rangeCount: undefined }, 'INVALID_OPTION', ['rangeCount']],
          [{ rangeCount: BINDING / 4 }, 'INVALID_OPTION', ['rangeCount', BINDING / 4 - 1]],
        ],
        (at) => [
          { keys: at(0), offsets: at(1) },
          [{ offsets: at(127) }, 'BUFFER_TOO_SMALL', ['offsets', 1028]],
          [{ offsets: at(0) }, 'OVERLAPPING_BUFFERS', ['keys', 'offsets']],
        ],
      ),
  },
  only('int32-pairs'),
);
