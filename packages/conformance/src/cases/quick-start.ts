import type { SorterOptions } from '@vrdx/core';
import { createSorterOn, type Kernel } from '@vrdx/core/internal';
import { casesOf, only, type Topics } from '../case.js';
import { expect } from '../expect.js';
import { createJob } from '../job.js';
import { mixed } from '../keys.js';
import { everyPath } from '../paths.js';

const topics: Topics = {
  'sorts recorded before and after the switch, submitted after it': async (context, variant) => {
    const { shape, random } = context;
    const tuning = everyPath(shape);
    const maxCount = tuning.adaptiveFrom + 11;
    const flavour = random.pick(variant.flavours);
    const keepKeys = flavour.values !== 'none';
    const request: SorterOptions = { ...flavour, keepKeys, maxCount, tuning, scratch: 'caller' };

    let [held, release] = [Promise.resolve(), () => {}];
    const backend: typeof context.backend = {
      ...context.backend,
      async compile(kernel: Kernel) {
        await held;
        return context.backend.compile(kernel);
      },
    };
    const sorter = await createSorterOn(backend, { ...request, quickStart: true });
    held = new Promise((resolve) => {
      release = resolve;
    });

    const inputs = [[maxCount], [maxCount - 700, maxCount - 700], [1], [0, 0]];
    const jobs = await Promise.all(
      [...inputs, ...inputs].map(([count, gpuCount]) =>
        createJob(context, sorter, request, { keys: mixed(flavour.keyType, count, random), gpuCount }),
      ),
    );
    const encoder = backend.createEncoder();
    const adaptive: boolean[] = [];
    for (const [i, job] of jobs.entries()) {
      if (i === inputs.length) {
        release();
        await sorter.fullSpeed();
      }
      backend.take();
      sorter.encode(encoder, job.options);
      adaptive.push(backend.take().launches.some(({ kernel }) => kernel.name === 'finish'));
    }
    await backend.submit(encoder);
    for (const job of jobs) await job.verify();
    expect(!adaptive[0] && adaptive[inputs.length], `the sample sort ran in ${adaptive}`);
    for (const each of [...jobs, sorter]) each.destroy();
  },
};

export const quickStartCases = casesOf('quick-start', topics, only('float32-pairs', 'int64-keys'));
