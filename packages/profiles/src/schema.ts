import { type Profile, VrdxError } from '@vrdx/core';
import { PROFILE_VERSION } from '@vrdx/core/internal';
import * as z from 'zod';

const name = z.string().max(256);
const count = z.int().min(0).max(0xffffffff);
const milliseconds = z.number().nonnegative();

const evidence = z.object({
  count: count.describe('How many items were timed.'),
  ms: milliseconds.describe('The median time of this tuning.'),
  defaultMs: milliseconds.describe('The median time of the default tuning, in the same measurement.'),
  spread: z.number().nonnegative().describe('The noise of that measurement, as a share of the time.'),
  timer: z.enum(['timestamps', 'wall-clock']),
});

const measured = {
  minCount: count.describe('The lowest maxCount option that this entry is for.'),
  maxCount: count.min(1).describe('The highest.'),
  tuning: z
    .record(name, z.union([z.number(), name, z.boolean()]))
    .describe('A reader ignores parameters that it does not know, and gives missing ones their default.'),
  evidence,
};
const inOrder = z.refine<{ minCount: number; maxCount: number }>(
  ({ minCount, maxCount }) => minCount <= maxCount,
  'minCount is above maxCount',
);

const workload = z
  .object({
    keyBits: z.literal([32, 64]),
    values: z.boolean().describe('Whether values or indices move with the keys.'),
    ...measured,
  })
  .check(inOrder);

const operation = z
  .object({
    operation: name
      .min(1)
      .describe('A reader keeps an entry whose operation it does not know, and does not use it.'),
    variant: name.describe('The kind of request that this entry is for.'),
    kernels: name.describe("A hash of that operation's kernels, as they were measured."),
    ...measured,
  })
  .check(inOrder);

// Unknown fields are dropped, so later releases may add some, and none is ever published by accident.
const profile: z.ZodType<Profile> = z
  .object({
    version: z.literal(PROFILE_VERSION),
    kernels: name.describe("A hash of the sort's kernels, as they were measured."),
    device: z
      .object({
        backend: z.enum(['webgpu', 'vulkan']),
        vendor: name,
        architecture: name,
        device: name,
        driver: name,
      })
      .describe('A field that the platform hides is empty.'),
    workloads: z
      .array(workload)
      .describe('A sort takes the first that covers it and that the device can run.'),
    operations: z.array(operation).optional().describe('The same for the other operations.'),
  })
  .refine(({ workloads, operations = [] }) => workloads.length + operations.length > 0, {
    path: ['workloads'],
    error: 'it has no entries',
  })
  .meta({
    title: 'vrdx device profile',
    // The refinement above, which zod cannot write out.
    anyOf: ['workloads', 'operations'].map((list) => ({
      required: [list],
      properties: { [list]: { type: 'array', minItems: 1 } },
    })),
  });

export function profileJsonSchema(): object {
  return z.toJSONSchema(profile, { io: 'input' });
}

/** Checks parsed JSON against the whole format. `origin` names it in the error. */
export function parseProfile(json: unknown, origin = 'The value'): Profile {
  const { version } = Object(json);
  if (typeof version === 'number' && version > PROFILE_VERSION) {
    throw new VrdxError(
      'INVALID_PROFILE',
      `${origin} has the newer profile format ${version}, and this vrdx reads format ${PROFILE_VERSION}; update vrdx.`,
    );
  }
  const parsed = profile.safeParse(json);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new VrdxError(
    'INVALID_PROFILE',
    `${origin} is not a vrdx profile: ${z.core.toDotPath(path) || 'top level'}: ${message}.`,
  );
}
