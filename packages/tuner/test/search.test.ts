import { VrdxError } from '@vrdx/core';
import { defaultTuning, PARAMETERS, resolveTuning, tuningProblem } from '@vrdx/core/internal';
import { describe, expect, test } from 'vitest';
import { pathOf } from '../src/measure/path.js';
import { type AutotuneOptions, autotuneIn } from '../src/search/autotune.js';
import { requestFor } from '../src/search/space.js';
import { LIMITS, type Model, simulate, type Trial } from './simulated.js';

const PAIRS = { keyBits: 32, values: true } as const;
const defaultAt = (count: number) => defaultTuning(requestFor('u32', true, count), LIMITS);

async function tune(count: number, model: Model, options: AutotuneOptions = {}) {
  const device = simulate(model);
  const result = await autotuneIn(device.lab, { ...PAIRS, sizes: [count], ...options });
  expect(device.state.rigs).toBe(0);
  const [entry] = result.profile.workloads;
  const chosen = device.timed.findLast(
    ({ tuning }) => JSON.stringify(tuning) === JSON.stringify(entry.tuning),
  );
  return { ...device, ...result, ...entry, chosen: chosen as Trial };
}

const isTile = ({ tuning }: Trial, size: number, division: number) =>
  tuning.ranking === 'subgroup' && tuning.workgroupSize === size && tuning.partitionDivision === division;
const bowl = (a: number, b: number) => 1 + 0.2 * Math.abs(Math.log2(a / b));
/** Fastest at 256 x 6. */
const smooth = ({ tuning }: Trial) =>
  bowl(tuning.workgroupSize, 256) *
  bowl(tuning.partitionDivision, 6) *
  (tuning.ranking === 'barrier' ? 2 : 1);

describe('shapes', () => {
  test('a full search finds a lone fast tile far from the default', async () => {
    const { tuning, evidence, searches } = await tune(2 ** 20, { ms: (t) => (isTile(t, 128, 14) ? 0.8 : 1) });
    expect(tuning).toEqual({ ...defaultAt(2 ** 20), workgroupSize: 128, partitionDivision: 14 });
    expect(evidence.ms).toBeCloseTo(0.8, 2);
    expect(evidence.defaultMs).toBeCloseTo(1, 2);
    expect(searches[0].samples[0]).toMatchObject({ workgroupSize: 128, ms: expect.closeTo(0.8, 2) });
  });

  test('a quick search walks down a slope with a fraction of the compiles', async () => {
    const full = await tune(2 ** 20, { ms: smooth });
    const quick = await tune(2 ** 20, { ms: smooth }, { quick: true });
    expect(quick.tuning).toMatchObject({ workgroupSize: 256, partitionDivision: 6 });
    expect(quick.state.now).toBeLessThan(0.6 * full.state.now);
  });

  test('the barrier ranking wins where it is faster', async () => {
    const { tuning } = await tune(2 ** 16, { ms: (t) => (t.tuning.ranking === 'barrier' ? 0.7 : 1) });
    expect(tuning.ranking).toBe('barrier');
  });

  test('the adaptive sort gets its own best tile, finish and parts', async () => {
    const ms = (t: Trial) => {
      if (!t.has('finish')) return isTile(t, 512, 12) ? 2.5 : 3;
      const finish = bowl(t.tuning.finishWorkgroupSize, 384) * bowl(t.tuning.finishDivision, 9);
      return finish * bowl(t.tuning.partsPerRange, 10) * (isTile(t, 128, 14) ? 0.9 : 1);
    };
    const { tuning, searches } = await tune(2 ** 25, { ms });
    expect(tuning).toEqual({
      ...defaultAt(2 ** 25),
      ...{ workgroupSize: 128, partitionDivision: 14, partsPerRange: 10 },
      ...{ finishWorkgroupSize: 384, finishDivision: 9 },
    });
    expect(searches[0].samples[0]).toMatchObject({ workgroupSize: 128, partitionDivision: 14 });
  });

  test('the algorithm that is behind with the default tile can win with another', async () => {
    const ms = (t: Trial) => (t.has('finish') ? 1 : isTile(t, 256, 10) ? 0.8 : 1.1);
    const { chosen } = await tune(2 ** 22, { ms });
    expect([chosen.has('finish'), chosen.tuning.partitionDivision]).toEqual([false, 10]);
  });

  test('larger counts keep their own default, unless the last bucket found something better', async () => {
    const level = await tune(2 ** 25, { ms: (t) => (t.has('finish') ? 1 : 2) });
    const options = { profile: level.profile };
    expect(resolveTuning(level.lab, requestFor('u32', true, 2 ** 25), LIMITS, options).source).toBe(
      'profile',
    );
    expect(resolveTuning(level.lab, requestFor('u32', true, 2 ** 27), LIMITS, options).tuning).toEqual(
      defaultAt(2 ** 27),
    );
    expect((await tune(2 ** 25, { ms: smooth })).maxCount).toBe(2 ** 32 - 1);
  });

  test('no finish is chosen that would cost the largest sorts their algorithm', async () => {
    const ms = (t: Trial) => (t.has('finish') ? bowl(t.tuning.finishWorkgroupSize, 128) : 3);
    const { tuning } = await tune(2 ** 25, { ms });
    const spec = { keyType: 'u32', values: 'u32', distribution: 'uniform', count: 2 ** 28 } as const;
    expect(pathOf(spec, tuning, LIMITS)).toBe('adaptive');
  });

  test('a single workgroup gets the best shape that holds the keys', async () => {
    const ms = ({ has, tuning }: Trial) =>
      has('single') ? bowl(tuning.finishWorkgroupSize, 1024) * bowl(tuning.finishDivision, 3) : 3;
    expect((await tune(2 ** 12, { ms })).tuning).toMatchObject({
      finishWorkgroupSize: 1024,
      finishDivision: 5,
    });
  });

  test.each(['outliers', 'zipf'])(
    'parts that win on uniform keys and lose on %s are not taken',
    async (loser) => {
      const parts = (t: Trial) => (t.tuning.partsPerRange > 4 ? 1 : t.distribution === loser ? 1.5 : 0.9);
      const { tuning } = await tune(2 ** 22, { ms: (t) => (t.has('finish') ? smooth(t) * parts(t) : 9) });
      expect(tuning).toEqual({ ...defaultAt(2 ** 22), workgroupSize: 256, partitionDivision: 6 });
    },
  );

  test.each([
    [0.96, 0.96, 'sectors'],
    [0.96, 1.3, 'striped'],
    [0.997, 0.997, 'striped'],
  ])(
    'sector writes that take %f on integers and %f on floats leave the best tile %s',
    async (u32, f32, writes) => {
      const ms = (t: Trial) => smooth(t) * (t.tuning.writes === 'striped' ? 1 : { u32, f32 }[t.keyType]);
      const { tuning } = await tune(2 ** 16, { ms });
      expect(tuning).toMatchObject({ workgroupSize: 256, partitionDivision: 6, writes });
    },
  );

  test('every parameter of core is varied, within the limits', async () => {
    const limits = { workgroupSize: 512, workgroupMemory: 32768 };
    const { lab, timed } = simulate({ limits });
    await autotuneIn(lab, PAIRS);
    for (const name of Object.keys(PARAMETERS)) {
      expect(new Set(timed.map(({ tuning }) => tuning[name])).size, name).toBeGreaterThan(1);
    }
    expect(timed.filter(({ tuning }) => tuningProblem(tuning, lab.info.limits))).toEqual([]);
  });

  test("a quick search keeps the stored profile's better tile", async () => {
    const stored = {
      ...PAIRS,
      minCount: 0,
      maxCount: 2 ** 21,
      tuning: { workgroupSize: 64, partitionDivision: 2 },
    };
    const model: Model = {
      ms: (t) => (isTile(t, 64, 2) ? 0.8 : 1),
      profiles: [{ source: 'stored', workloads: [stored] }],
    };
    expect((await tune(2 ** 20, model, { quick: true })).tuning).toMatchObject(stored.tuning);
  });

  test.each([
    [0.8, 64],
    [1.2, defaultAt(2 ** 20).workgroupSize],
  ])(
    'a hint that takes %f of the time is judged, even with no time to search',
    async (time, workgroupSize) => {
      const hinted = await tune(2 ** 20, { ms: (t) => (isTile(t, 64, 4) ? 0.8 : 1) });
      expect(hinted.tuning.workgroupSize).toBe(64);
      const model: Model = { ms: (t) => (isTile(t, 64, 4) ? time : 1) };
      const { tuning } = await tune(2 ** 20, model, { hints: [hinted.profile], budgetSeconds: 0.001 });
      expect(tuning.workgroupSize).toBe(workgroupSize);
    },
  );
});

describe('noise', () => {
  test.each([1, 2, 3, 4, 5])('the default stays when all are equal but for noise, seed %i', async (seed) => {
    const { tuning, evidence } = await tune(2 ** 20, { noise: 0.1, seed });
    expect(tuning).toEqual(defaultAt(2 ** 20));
    expect(evidence.ms).toBe(evidence.defaultMs);
  });

  test('a gain that does not repeat is not stored', async () => {
    let seen = 0;
    // Fast when it is screened and when it is chosen, and not when it is confirmed.
    const plain = (t: Trial) => (isTile(t, 256, 8) && t.keyType === 'u32' && seen++ < 7 + 25 ? 0.8 : 1);
    const { tuning, searches } = await tune(2 ** 16, { ms: (t) => (t.has('finish') ? 3 : plain(t)) });
    expect(searches[0].samples[0]).toMatchObject({ workgroupSize: 256, partitionDivision: 8 });
    expect(tuning).toEqual(defaultAt(2 ** 16));
  });

  test('a clock that changes between submits misleads nothing, and is reported', async () => {
    const unsteady = await tune(2 ** 20, { ms: smooth, clock: (i) => [1, 2.2, 1.4][i % 3] });
    const steady = await tune(2 ** 20, { ms: smooth });
    expect(unsteady.tuning).toMatchObject({ workgroupSize: 256, partitionDivision: 6 });
    expect(unsteady.warnings).toEqual([expect.stringMatching(/drifted by up to 1[12]\d%/)]);
    expect(steady.warnings).toEqual([]);
  });
});

describe('algorithm and thresholds', () => {
  test('a device where the adaptive sort loses does not use it', async () => {
    const { tuning } = await tune(2 ** 25, { ms: (t) => (t.has('finish') ? 1.2 : 1) });
    expect(tuning.algorithm).toBe('plain');
  });

  test.each([
    [2 ** 16, 2 ** 16],
    [2 ** 16, 2 ** 18],
    [2 ** 20, 2 ** 19],
    [2 ** 20, 2 ** 20],
    [2 ** 20, 2 ** 21],
    [2 ** 22, 2 ** 22],
    [2 ** 22, 2 ** 23],
  ])('a search at %i finds that it wins from %i', async (count, adaptiveFrom) => {
    const ms = (t: Trial) => (!t.has('finish') ? 1 : t.count >= adaptiveFrom ? 0.8 : 1.2);
    expect((await tune(count, { ms })).tuning).toMatchObject({ algorithm: 'adaptive', adaptiveFrom });
  });

  test('with no time left, no other count is timed', async () => {
    const { timed } = await tune(2 ** 20, {}, { budgetSeconds: 0.001 });
    expect([...new Set(timed.map(({ count }) => count))]).toEqual([2 ** 20]);
  });

  test.each(['outliers', 'zipf', 'small-integers'])(
    'a small gain on uniform keys does not buy a loss on %s',
    async (loser) => {
      const ms = (t: Trial) => (!t.has('finish') ? 1 : t.distribution === loser ? 1.6 : 0.96);
      expect((await tune(2 ** 16, { ms })).tuning.adaptiveFrom).toBeGreaterThan(2 ** 16);
    },
  );

  test('digit skipping starts earlier where it is nearly free', async () => {
    const ms = (t: Trial) =>
      t.has('finish') ? 2 : !t.has('survey') ? 1 : t.distribution === 'small-integers' ? 0.5 : 1.003;
    expect((await tune(2 ** 20, { ms })).chosen.has('survey')).toBe(true);
  });
});

describe('faults', () => {
  test('candidates that sort wrongly or do not compile are reported, however fast', async () => {
    const { tuning, dropped, searches } = await tune(2 ** 19 - 1, {
      ms: (t) => (isTile(t, 256, 6) ? 0.1 : isTile(t, 256, 10) ? 0.9 : 1),
      wrong: (t) => isTile(t, 256, 6),
      compileError: (t) => (isTile(t, 128, 8) ? new Error('too many registers') : undefined),
    });
    expect(tuning).toMatchObject({ workgroupSize: 256, partitionDivision: 10 });
    expect(dropped.map(({ tuning, reason }) => `${tuning.workgroupSize} ${reason}`).sort()).toEqual([
      '128 it does not compile: too many registers',
      '256 it sorts wrongly: keys 0 and 1 are out of order',
    ]);
    expect(searches[0].samples[0].ms).toBeCloseTo(0.9, 2);
  });

  test('a winner that is wrong on floats alone is dropped', async () => {
    const { tuning, dropped } = await tune(2 ** 20, {
      ms: (t) => (isTile(t, 256, 6) ? 0.5 : 1),
      wrong: (t) => isTile(t, 256, 6) && t.keyType === 'f32',
    });
    expect(tuning).toEqual(defaultAt(2 ** 20));
    expect(dropped.length).toBeGreaterThan(0);
  });

  test('a wrong default or a lost device ends the search', async () => {
    await expect(tune(2 ** 16, { wrong: () => true })).rejects.toMatchObject({ code: 'DRIVER_FAULT' });
    const lost = new VrdxError('DEVICE_LOST', 'Gone.');
    await expect(tune(2 ** 16, { compileError: (t) => (isTile(t, 256, 8) ? lost : undefined) })).rejects.toBe(
      lost,
    );
  });

  test.each<[string, Model]>([
    ['all sizes', {}],
    ['small buffers', { limits: { bindingSize: 2 ** 23, bufferSize: 2 ** 24 } }],
    [
      'little memory',
      { loadError: ({ count }) => (count > 2 ** 20 ? new VrdxError('OUT_OF_MEMORY', '') : undefined) },
    ],
    ['a slow device', { ms: ({ count }) => count / 2 ** 15 }],
  ])('each sort gets exactly one entry: %s', async (name, model) => {
    const largest = name === 'all sizes' ? 2 ** 24 : 2 ** 30;
    const { lab } = simulate(model);
    const { workloads } = (await autotuneIn(lab, { quick: true, budgetSeconds: 100 })).profile;
    for (const keyType of ['f32', 'i64'] as const) {
      for (const values of [false, true]) {
        for (const count of [1, 2 ** 14, 2 ** 14 + 1, 2 ** 21 + 1, largest]) {
          const request = requestFor(keyType, values, count);
          const covering = workloads.filter(
            (entry) =>
              resolveTuning(
                { profiles: [{ source: 'stored', workloads: [entry] }] },
                request,
                lab.info.limits,
              ).source === 'stored',
          );
          expect(covering).toHaveLength(1);
        }
      }
    }
  });
});

describe('control', () => {
  test('the budget bounds the time, and what it cut is named', async () => {
    const { lab, state } = simulate();
    const { profile, warnings, outOfTime } = await autotuneIn(lab, { budgetSeconds: 0.5 });
    expect(state.now).toBeLessThan(1500);
    expect(profile.workloads.length).toBeLessThan(20);
    expect(outOfTime.unreached).toHaveLength(20 - profile.workloads.length);
    expect(outOfTime.hurried[0]).toEqual({ keyBits: 32, values: false, count: 2 ** 12 });
    expect(warnings).toEqual([
      expect.stringMatching(/left candidates untried/),
      expect.stringMatching(/budget ran out before .*2\^25 64-bit pairs/),
    ]);
  });

  test('progress rises to 1', async () => {
    const fractions: number[] = [];
    await autotuneIn(simulate().lab, {
      ...PAIRS,
      quick: true,
      onProgress: (p) => fractions.push(p.fraction),
    });
    expect(fractions.every((fraction, i) => fraction >= (fractions[i - 1] ?? 0) - 1e-9)).toBe(true);
    expect(new Set(fractions).size).toBeGreaterThan(10);
    expect(fractions.at(-1)).toBe(1);
  });

  test('a cancelled search rejects with the reason, and frees its buffers', async () => {
    const { lab, state } = simulate();
    const controller = new AbortController();
    const onProgress = () => state.now > 500 && controller.abort('stop');
    await expect(autotuneIn(lab, { signal: controller.signal, onProgress })).rejects.toBe('stop');
    expect([state.rigs, state.now < 1500]).toEqual([0, true]);
  });

  test.each([
    [{ budgetSeconds: 0 }, /budgetSeconds is 0/],
    [{ sizes: [] }, /list of whole numbers/],
    [{ sizes: [2 ** 20, 1e6] }, /share a bucket/],
    [{ sizes: [4096, 2 ** 31] }, /at most \d+ fit/],
    [{ hints: {} }, /list of profiles/],
    [{ keyBits: 16 }, /use 32 or 64/],
  ])('%o is refused before any work', async (options, message) => {
    const { lab, state } = simulate();
    await expect(autotuneIn(lab, options)).rejects.toThrow(message);
    expect(state.now).toBe(0);
  });
});
