import type { EncodeOptions, SorterOptions } from '@vrdx/core';
import { createSorterOn, maxSortCountOn } from '@vrdx/core/internal';
import { type Case, casesOf, only } from '../case.js';
import { type Codes, expectEqual, expectRefusal, type Mentions, within } from '../expect.js';

export const segmentRefusalCases: Case[] = casesOf(
  'refusals',
  {
    'rows and segments': async ({ backend, shape }) => {
      const base = { keyType: 'u32', values: 'u32', maxCount: 100, tuning: shape } as const;
      const create = (options: Partial<SorterOptions>) => createSorterOn(backend, { ...base, ...options });
      const largest = maxSortCountOn(backend, { ...base, maxSegments: 9 });
      const badOptions: [Partial<SorterOptions>, Codes, Mentions][] = [
        [{ rowLength: 0 }, 'INVALID_OPTION', ['rowLength is 0']],
        [{ rowLength: 101 }, 'INVALID_OPTION', [101, 100]],
        [{ rowLength: 10, maxSegments: 10 }, 'INVALID_OPTION', ['not both']],
        [{ maxSegments: -1 }, 'INVALID_OPTION', ['maxSegments is -1']],
        [{ maxSegments: 2 ** 32 }, 'COUNT_TOO_LARGE', ['maxSegments', 2 ** 32]],
        [{ maxSegments: 9, maxCount: largest + 1 }, 'COUNT_TOO_LARGE', [largest]],
      ];
      for (const [options, codes, mentions] of badOptions) {
        await within(JSON.stringify(options), () => expectRefusal(() => create(options), codes, mentions));
      }

      const [keys, values, segments] = await Promise.all(
        [400, 400, 24].map((size) => backend.createBuffer(size)),
      );
      const [whole, rows, listed] = [
        await create({}),
        await create({ rowLength: 10 }),
        await create({ maxSegments: 9 }),
      ];
      const badCalls: [typeof rows, Partial<EncodeOptions>, Codes, Mentions][] = [
        [rows, { count: 95 }, 'LENGTH_MISMATCH', [95, 10]],
        [rows, { segmentCount: 2 }, 'INVALID_ARGUMENT', ['maxSegments']],
        [whole, { segments, segmentCount: 2 }, 'INVALID_ARGUMENT', ['maxSegments']],
        [listed, { segments }, 'INVALID_ARGUMENT', ['segmentCount']],
        [listed, { segmentCount: 2 }, 'INVALID_ARGUMENT', ['segments']],
        [listed, { segments, segmentCount: 10 }, 'COUNT_TOO_LARGE', [10, 9]],
        [listed, { segments, segmentCount: 6 }, 'BUFFER_TOO_SMALL', [28, 24]],
        [listed, { segments: keys, segmentCount: 2 }, 'OVERLAPPING_BUFFERS', ['segments']],
      ];
      backend.take();
      for (const [sorter, call, codes, mentions] of badCalls) {
        const encode = () => sorter.encode(backend.createEncoder(), { keys, values, count: 100, ...call });
        await within(Object.keys(call).join(), () => expectRefusal(encode, codes, mentions));
      }
      expectEqual(backend.take().recordings, 0, 'the number of recordings');
      for (const each of [keys, values, segments, whole, rows, listed]) each.destroy();
    },
  },
  only('int32-pairs'),
);
