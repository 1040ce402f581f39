// Runs one sort of rows or segments, and checks it against the reference.
import type { SorterOptions, Tuning } from '@vrdx/core';
import { createSorterOn } from '@vrdx/core/internal';
import type { Context } from './case.js';
import { expect, within } from './expect.js';
import { createJob } from './job.js';
import { type Distribution, mixed } from './keys.js';
import { Region } from './region.js';
import { runAll } from './trial.js';
import type { Flavour, Variant } from './variants.js';

/** One sort of rows or of segments. What is left out is picked at random. */
export interface Trial extends Partial<Flavour> {
  readonly label?: string;
  readonly keys?: Distribution;
  readonly count: number;
  readonly rowLength?: number;
  readonly segments?: Uint32Array;
  readonly bits?: readonly [number, number];
  readonly keepKeys?: boolean;
  readonly maxCount?: number;
  readonly gpuCount?: number;
  /** Above `maxSegments`, which is then the true count. */
  readonly gpuSegmentCount?: number;
  readonly tuning?: Partial<Tuning>;
  /** One that the sorter must have. */
  readonly stage?: string;
}

export function region({ backend, random }: Context, size: number, data?: Uint32Array): Promise<Region> {
  return Region.create(backend, random, { offset: backend.info.limits.alignment, size, tail: 256 }, data);
}

async function runTrial(context: Context, variant: Variant, trial: Trial): Promise<void> {
  const { backend, random, shape } = context;
  const {
    label,
    keys: distribution = mixed,
    count,
    segments,
    gpuCount: given,
    gpuSegmentCount,
    stage,
    ...own
  } = trial;
  const either = () => random.below(2) === 1;
  const segmentCount = (segments?.length ?? 0) - 1;
  const request: SorterOptions & Flavour = {
    ...random.pick(variant.flavours),
    maxCount: count + (either() ? 0 : random.below(900)),
    maxSegments: segments && segmentCount + (gpuSegmentCount || either() ? 0 : random.below(900)),
    scratch: 'caller',
    tuning: shape,
    ...own,
  };
  const gpuCount = given ?? (either() ? count : undefined);
  const onGpu = segments && (gpuSegmentCount ?? (either() ? segmentCount : undefined));

  await within(
    `${label} ${JSON.stringify({ count, gpuCount, segmentCount, onGpu, ...request })}`,
    async () => {
      const sorter = await createSorterOn(backend, request);
      expect(!stage || sorter.stages.includes(stage), `the sorter has no ${stage}`);
      const keys = distribution(request.keyType, count, random);
      const job = await createJob(context, sorter, request, { keys, gpuCount, segments, tight: either() });
      const offsets = segments && (await region(context, 4 * (request.maxSegments ?? 0) + 4, segments));
      const word = onGpu === undefined ? undefined : await region(context, 4, Uint32Array.of(onGpu));
      const divided = offsets && { segments: offsets.place, segmentCount: word?.place ?? segmentCount };
      try {
        // The second run starts from the state and the scratch that the first left.
        for (let run = 0; run < 2; run++) {
          await job.restore();
          const encoder = backend.createEncoder();
          sorter.encode(encoder, { ...job.options, ...divided });
          await backend.submit(encoder);
          await job.verify();
        }
        await Promise.all([offsets?.read(0, 'segments'), word?.read(0, 'segmentCount')]);
      } finally {
        for (const each of [job, sorter, offsets?.buffer, word?.buffer]) each?.destroy();
      }
    },
  );
}

export const run = (context: Context, variant: Variant, trials: Trial[]) =>
  runAll(trials, (trial) => runTrial(context, variant, trial));
