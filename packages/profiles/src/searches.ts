import type { Search } from '@vrdx/core/internal';
import * as z from 'zod';

const searches = z.array(
  z.object({
    keyBits: z.literal([32, 64]),
    values: z.boolean(),
    count: z.number(),
    samples: z.array(
      z.object({
        ranking: z.string(),
        workgroupSize: z.number(),
        partitionDivision: z.number(),
        ms: z.number(),
      }),
    ),
  }),
);

/** Stored searches. Only plots read them, so damaged ones count as none. */
export function parseSearches(json: unknown): Search[] {
  return searches.safeParse(json).data ?? [];
}
