// An idle GPU halves its clock, and short bursts of work do not bring it back. A fixed sort tells the clock by
// its time, and raises it when run back to back.
import type { Backend, TuningOptions } from '@vrdx/core';
import { createSorterOn, maxSortCountOn, NEVER, type TimestampWrites } from '@vrdx/core/internal';
import { durations, withTimestamps } from './timestamps.js';
import { NO_PROFILE } from './workload.js';

declare const performance: { now(): number };

/** The gauge takes the first count whose sort keeps the GPU busier than recording it keeps the host. */
const COUNTS = [2 ** 17, 2 ** 20, 2 ** 23];
const LONG_ENOUGH_MS = 0.3;
/** It does the same work whatever the keys are. */
const OPTIONS: TuningOptions = { profile: NO_PROFILE, tuning: { algorithm: 'plain', skipFrom: NEVER } };

const READING_MS = 4;
const BURST_MS = 25;
const MAX_SORTS = 200;
const TOLERANCE = 1.05;
/** The first warm-up has no time to aim for, so it runs for this long. */
const FIRST_WARMUP_MS = 1000;
const LONGEST_WARMUP_MS = 2000;

interface Gauge {
  /** Sorts for about this long in one submit, and gives the time of one sort. */
  read(ms: number): Promise<number>;
  destroy(): void;
}

async function gaugeOf(backend: Backend, count: number): Promise<Gauge> {
  const sorter = await createSorterOn(backend, { ...OPTIONS, keyType: 'u32', maxCount: count });
  const keys = await backend.createBuffer(4 * count);
  let latest = Number.POSITIVE_INFINITY;
  return {
    async read(ms) {
      const sorts = Math.max(2, Math.min(MAX_SORTS, Math.ceil(ms / latest)));
      const stamps = await withTimestamps(backend, 2, (encoder, querySet) => {
        // The first and the last sort carry the timestamps, because an empty pass writes none on Apple's GPUs.
        const sort = (timestampWrites?: TimestampWrites) =>
          sorter.encode(encoder, { keys, count, timestampWrites });
        sort({ querySet, beginningOfPassWriteIndex: 0 });
        for (let i = 2; i < sorts; i++) sort();
        sort({ querySet, endOfPassWriteIndex: 1 });
      });
      latest = durations(stamps, 1)[0][0] / sorts;
      return latest;
    },
    destroy() {
      sorter.destroy();
      keys.destroy();
    },
  };
}

/** Undefined if the device's timestamps do not advance. */
async function openGauge(backend: Backend): Promise<Gauge | undefined> {
  const most = maxSortCountOn(backend, { ...OPTIONS, keyType: 'u32' });
  let gauge = await gaugeOf(backend, COUNTS[0]);
  for (const count of COUNTS.slice(1).filter((each) => each <= most)) {
    // The first reading also pays for the first use of its memory.
    await gauge.read(0);
    const ms = await gauge.read(READING_MS);
    if (ms >= LONG_ENOUGH_MS) break;
    gauge.destroy();
    if (!ms) return;
    gauge = await gaugeOf(backend, count);
  }
  return gauge;
}

/** Keeps the GPU busy until a sort is as fast as `goal`, or the time is up. Gives the fastest. */
async function warmUp(gauge: Gauge, goal: number, ms: number): Promise<number> {
  const end = performance.now() + ms;
  let fastest = Number.POSITIVE_INFINITY;
  const feed = async (): Promise<void> => {
    while (fastest > goal && performance.now() < end) {
      const reading = await gauge.read(BURST_MS);
      fastest = Math.min(fastest, reading);
    }
  };
  // One submit runs while the next is recorded.
  await Promise.all([feed(), feed()]);
  return fastest;
}

/** The gauge lasts as long as its device. `best` is its time at the highest clock that the GPU holds. */
const clocks = new WeakMap<Backend, { gauge: Gauge; best: number } | undefined>();

/** Brings a hardware GPU to its highest clock. If it is there already, that takes a few milliseconds. */
export async function raiseClock(backend: Backend): Promise<void> {
  if (!backend.info.hardware || !backend.info.timestamps) return;
  if (!clocks.has(backend)) {
    const gauge = await openGauge(backend);
    clocks.set(backend, gauge && { gauge, best: await warmUp(gauge, 0, FIRST_WARMUP_MS) });
    return;
  }
  const clock = clocks.get(backend);
  if (!clock) return;
  const goal = clock.best * TOLERANCE;
  let reading = await clock.gauge.read(READING_MS);
  if (reading > goal) reading = await warmUp(clock.gauge, goal, LONGEST_WARMUP_MS);
  // A GPU that has grown hot cannot get back to its best, and must not cost the longest warm-up each time.
  clock.best = reading > goal ? reading : Math.min(clock.best, reading);
}
