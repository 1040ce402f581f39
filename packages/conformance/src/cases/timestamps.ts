import type { EncodeOptions } from '@vrdx/core';
import { createSorterOn, type QuerySet } from '@vrdx/core/internal';
import { type Context, casesOf, only } from '../case.js';
import { expect, expectEqual, within } from '../expect.js';
import { createJob } from '../job.js';
import { uniform } from '../keys.js';
import { everyPath } from '../paths.js';

const FIRST = 3;

/** Sorts counts that take each path, and gives `check` the timestamps from `FIRST` on. */
async function timeEveryPath(
  context: Context,
  optionsOf: (querySet: QuerySet) => Partial<EncodeOptions>,
  check: (times: bigint[]) => void,
): Promise<void> {
  const { backend, shape, random } = context;
  expect(backend.info.timestamps, 'the device has no timestamps');
  const tuning = everyPath(shape);
  const maxCount = tuning.adaptiveFrom + 1;
  const request = { keyType: 'u32', values: 'indices', maxCount, tuning } as const;
  const sorter = await createSorterOn(backend, request);
  expectEqual(new Set(sorter.stages).size, sorter.stages.length, 'the number of different stage names');
  const inputs = [[0], [50], [tuning.skipFrom - 1], [tuning.skipFrom], [maxCount], [50, 50]];
  for (const [count, gpuCount] of inputs) {
    await within(JSON.stringify({ count, gpuCount }), async () => {
      const querySet = backend.createQuerySet(FIRST + 2 * sorter.stages.length + 2);
      const job = await createJob(context, sorter, request, {
        keys: uniform('u32', count, random),
        gpuCount,
      });
      const encoder = backend.createEncoder();
      sorter.encode(encoder, { ...job.options, ...optionsOf(querySet) });
      await backend.submit(encoder);
      await job.verify();
      check([...(await backend.readTimestamps(querySet))].slice(FIRST));
      job.destroy();
      querySet.destroy();
    });
  }
  sorter.destroy();
}

function expectWrittenInOrder(times: readonly bigint[]): void {
  const ordered = times.every((time, i) => time > 0n && time >= (times[i - 1] ?? 0n));
  expect(ordered, `timestamps are missing or out of order: ${times.join(' ')}`);
}

const around = (querySet: QuerySet, index: number): Partial<EncodeOptions> => ({
  timestampWrites: { querySet, beginningOfPassWriteIndex: index, endOfPassWriteIndex: index + 1 },
});

export const timestampCases = casesOf(
  'timestamps',
  {
    'around the sort': (context) =>
      timeEveryPath(
        context,
        (querySet) => around(querySet, FIRST),
        (times) => expectWrittenInOrder(times.slice(0, 2)),
      ),

    'for each stage': (context) =>
      timeEveryPath(
        context,
        (querySet) => ({ stageTimestamps: { querySet, firstIndex: FIRST } }),
        (times) => expectWrittenInOrder(times.slice(0, -2)),
      ),

    'both at once': (context) =>
      timeEveryPath(
        context,
        (querySet) => ({ stageTimestamps: { querySet, firstIndex: FIRST + 2 }, ...around(querySet, FIRST) }),
        ([start, end, ...stages]) => expectWrittenInOrder([start, ...stages, end]),
      ),
  },
  only('int32-pairs'),
);
