import type { KeyType, SorterOptions, Tuning } from '@vrdx/core';
import { createSorterOn } from '@vrdx/core/internal';
import type { Context } from './case.js';
import { expect, within } from './expect.js';
import { createJob } from './job.js';
import type { Distribution } from './keys.js';
import { type Trace, traceOf } from './trace.js';
import type { Flavour, Variant } from './variants.js';

/** One sort, from a new sorter to the checked result. What is left out is picked at random. */
export interface Trial extends Partial<Flavour> {
  /** Names the input in a failure. */
  readonly label: string;
  readonly keys: Distribution;
  readonly count: number;
  readonly tuning?: Partial<Tuning>;
  readonly bits?: readonly [number, number];
  readonly keepKeys?: boolean;
  readonly maxCount?: number;
  /** Whether the count is in a GPU buffer, or the oversized count to put there. */
  readonly gpuCount?: boolean | number;
  /** Sorts the same input this many times. */
  readonly repeats?: number;
  /** Asserts which path ran. */
  readonly inspect?: (trace: Trace) => void;
}

async function runTrial(context: Context, variant: Variant, trial: Trial): Promise<void> {
  const { backend, random } = context;
  const { count, bits, keepKeys, tuning } = trial;
  const flavour = random.pick(variant.flavours);
  const keyType: KeyType = trial.keyType ?? (bits ? `u${variant.width}` : flavour.keyType);
  const { values = flavour.values, order = flavour.order, maxCount = Math.max(count, 1) } = trial;
  const onGpu = trial.gpuCount ?? random.below(2) === 1;
  const gpuCount = onGpu === false ? undefined : onGpu === true ? count : onGpu;
  const tight = random.below(4) === 0;
  // Filling a large scratch buffer with noise would take longer than the rest of the trial.
  const scratch = random.below(4) && maxCount <= 2 ** 20 ? 'caller' : 'own';
  const request: SorterOptions = { keyType, values, order, bits, keepKeys, maxCount, scratch, tuning };

  await within(`${trial.label} ${JSON.stringify({ count, gpuCount, tight, ...request })}`, async () => {
    const sorter = await createSorterOn(backend, request);
    const state = backend.take().states.at(-1);
    const keys = trial.keys(keyType, count, random);
    const job = await createJob(context, sorter, request, { keys, gpuCount, tight });
    try {
      for (let repeat = 0; repeat < (trial.repeats ?? 1); repeat++) {
        if (repeat) await job.restore();
        const encoder = backend.createEncoder();
        sorter.encode(encoder, job.options);
        await backend.submit(encoder);
        const trace = await traceOf(backend, state, sorter.tuning);
        await within(`ran ${JSON.stringify(trace)}`, async () => {
          await job.verify();
          trial.inspect?.(trace);
        });
      }
    } finally {
      job.destroy();
      sorter.destroy();
    }
  });
}

export function runTrials(context: Context, variant: Variant, trials: readonly Trial[]): Promise<void> {
  return runAll(trials, (trial) => runTrial(context, variant, trial));
}

/** Runs them all, so that one report shows which inputs fail and which pass. */
export async function runAll<Each>(
  trials: readonly Each[],
  run: (trial: Each) => Promise<void>,
): Promise<void> {
  expect(trials.length, 'the case has no trials');
  const failures: Error[] = [];
  for (const trial of trials) await run(trial).catch((error) => failures.push(error));
  const shown = failures.slice(0, 4).map(({ message }) => message);
  if (failures.length) {
    throw new Error([`${failures.length} of ${trials.length} sorts failed`, ...shown].join('\n'), {
      cause: failures[0],
    });
  }
}
