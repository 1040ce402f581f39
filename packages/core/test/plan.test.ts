import type { Tuning } from '@vrdx/core';
import {
  bindingsOf,
  defaultTuning,
  dispatchesOf,
  KEY_TYPES,
  keyBytes,
  keyFormatOf,
  maxPlanCount,
  PARAMETERS,
  planFits,
  planSort,
  SORT,
  type SortRequest,
  tuningProblem,
  withFreshSeed,
  workgroupBytes,
} from '@vrdx/core/internal';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { interimSort } from '../dist/operations/sort/interim.js';
import { trialsFor } from '../dist/run/self-check.js';
import { stagesOfAll } from '../dist/run/start.js';
import { DEVICES, LARGE, SEEDED, SMALL } from './devices.ts';

function requestOf(keyType, maxCount, values = 'none', bits = [0, 8 * keyBytes(keyType)]) {
  return { keyType, maxCount, values, order: 'ascending', bits } as SortRequest;
}

function stagesOf(request: SortRequest, tuning: Partial<Tuning> = {}, count = request.maxCount) {
  const plan = planSort(request, { ...defaultTuning(request, LARGE), ...tuning }, LARGE);
  return dispatchesOf(plan, { count }).map(({ stage }) => stage);
}

/** A device, a tuning that it can run, a request that it can hold, and a count. */
const settings = fc
  .record({
    limits: fc.constantFrom(...DEVICES),
    format: fc.constantFrom(...KEY_TYPES, 'i16', 'f16').map(keyFormatOf),
    values: fc.constantFrom('none', 'u32', 'indices'),
    keepKeys: fc.boolean(),
    digits: fc.constantFrom(1, 2, 3, 8, 8),
    fraction: fc.nat(99),
    power: fc.nat(32),
    percent: fc.nat(100),
    changes: fc.record(
      Object.fromEntries(
        Object.entries(PARAMETERS).map(([name, { search }]) => [name, fc.constantFrom(...search)]),
      ),
      { requiredKeys: [] },
    ),
  })
  .map(({ limits, format, values, keepKeys, digits, power, fraction, percent, changes }) => {
    const { keyType, narrow } = format;
    const top = 8 * keyBytes(keyType);
    const bits = [Math.max(narrow ? 16 : 0, top - 8 * digits), top];
    const wanted = {
      ...requestOf(keyType, Math.ceil(2 ** (power + fraction / 100)), values, bits),
      ...(narrow && { narrow }),
      keepKeys: keepKeys && values !== 'none',
    };
    const base = defaultTuning(wanted, limits);
    const tuning = tuningProblem({ ...base, ...changes }, limits) ? base : { ...base, ...changes };
    let maxCount = Math.min(wanted.maxCount, 0xfff00000, limits.bindingSize / keyBytes(keyType));
    while (!planFits(planSort({ ...wanted, maxCount }, tuning, limits), limits)) maxCount >>>= 1;
    const request = { ...wanted, maxCount };
    return { limits, tuning, request, count: Math.max(1, Math.round((percent * maxCount) / 100)) };
  });

test('the default tuning runs on every device', () => {
  fc.assert(
    fc.property(settings, ({ request, limits }) => {
      expect(tuningProblem(defaultTuning(request, limits), limits)).toBeUndefined();
    }),
    SEEDED,
  );
});

test('every dispatch keeps to the limits of the device and the sizes of its buffers', () => {
  fc.assert(
    fc.property(settings, fc.boolean(), ({ request, tuning, limits, count }, onGpu) => {
      const plan = planSort(request, tuning, limits);
      const items = onGpu ? request.maxCount : count;
      const facts = onGpu ? { count: items, 'count.given': 1, 'count.word': 3 } : { count };
      const sizes = {
        keys: request.narrow ? 4 * Math.ceil(items / 2) : items * keyBytes(request.keyType),
        values: request.values === 'none' ? 0 : items * 4,
        scratch: plan.scratchSize,
        state: plan.stateSize,
        count: 16,
      };
      expect(plan.scratchSize).toBeLessThanOrEqual(limits.bufferSize);
      for (const { kernel, bindings, workgroups } of dispatchesOf(plan, facts)) {
        const { declaration, constants } = plan.kernels[kernel];
        const fits = ({ buffer, offset, size }) =>
          offset % limits.alignment === 0 && size <= limits.bindingSize && offset + size <= sizes[buffer];
        const overlap = (a, b) =>
          a !== b && a.buffer === b.buffer && a.offset < b.offset + b.size && b.offset < a.offset + a.size;
        expect(bindings.length).toBe(bindingsOf(declaration, constants).length);
        expect(workgroupBytes(declaration, constants)).toBeLessThanOrEqual(limits.workgroupMemory);
        expect(bindings.filter((a) => !fits(a) || bindings.some((b) => overlap(a, b)))).toEqual([]);
        expect(constants.WORKGROUP_SIZE).toBeLessThanOrEqual(limits.workgroupSize);
        if (typeof workgroups === 'number') expect(workgroups + 12).toBeLessThanOrEqual(plan.stateSize);
        else expect(Math.max(...workgroups)).toBeLessThanOrEqual(limits.workgroupsPerDimension);
      }
    }),
    SEEDED,
  );
});

test('every count runs stages of the plan, once each and in its order', () => {
  fc.assert(
    fc.property(settings, ({ request, tuning, limits, count }) => {
      const plan = planSort(request, tuning, limits);
      const stages = dispatchesOf(plan, { count }).map(({ stage }) => stage);
      expect(stages).toEqual(plan.stages.filter((stage) => stages.includes(stage)));
    }),
    SEEDED,
  );
});

test('the plans of a quick start share their arguments and one order of stages', () => {
  fc.assert(
    fc.property(settings, ({ request, tuning, limits }) => {
      const bare = { ...limits, subgroups: undefined };
      const [interim, interimTuning] = interimSort(request, bare);
      expect(tuningProblem(interimTuning, limits)).toBeUndefined();
      const plans = [
        planSort(request, tuning, limits),
        planSort(interim, interimTuning, limits),
        planSort(request, defaultTuning(request, bare), bare),
      ];
      const all = stagesOfAll(plans);
      for (const plan of plans) {
        expect(plan.arguments).toEqual(plans[0].arguments);
        expect(all.filter((stage) => plan.stages.includes(stage))).toEqual(plan.stages);
      }
    }),
    SEEDED,
  );
});

test('a plan is data: it gives the same dispatches after a trip through JSON', () => {
  fc.assert(
    fc.property(settings, ({ request, tuning, limits, count }) => {
      const plan = planSort(request, tuning, limits);
      expect(dispatchesOf(JSON.parse(JSON.stringify(plan)), { count })).toEqual(
        dispatchesOf(plan, { count }),
      );
    }),
    { ...SEEDED, numRuns: 30 },
  );
});

test('the self-check runs every kernel of a sorter, or of one call, and needs no other', () => {
  fc.assert(
    fc.property(settings, fc.boolean(), ({ request, tuning: given, limits, count }, whole) => {
      const tuning = SORT.inForce(request, given, limits);
      const plan = planSort(request, tuning, limits);
      const used = dispatchesOf(plan, { count }).map(({ kernel }) => kernel);
      const kernels = plan.kernels.filter((_, index) => whole || used.includes(index));
      const trials = [...trialsFor(kernels, new Set(kernels), SORT.trials(request, tuning, limits))];
      expect(new Set(trials.flatMap(([, ran]) => ran))).toEqual(new Set(kernels));
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

test('the self-check runs the copy of every number of digits and kind of values', () => {
  for (const end of [8, 16, 24]) {
    for (const values of ['u32', 'indices']) {
      for (const keepKeys of [false, true]) {
        const request = { ...requestOf('u32', 2 ** 18, values, [0, end]), keepKeys };
        const tuning = defaultTuning(request, LARGE);
        const { kernels } = planSort(request, tuning, LARGE);
        const trials = [...trialsFor(kernels, new Set(kernels), SORT.trials(request, tuning, LARGE))];
        expect(new Set(trials.flatMap(([, ran]) => ran))).toEqual(new Set(kernels));
      }
    }
  }
});

test('where subgroups may be as narrow as 4, the default takes the ranking with the far larger tile', () => {
  const shapeOf = (subgroups, own?) => {
    const limits = { ...LARGE, workgroupMemory: 2 ** 15, subgroups };
    const { ranking, workgroupSize, partitionDivision } = defaultTuning(
      requestOf('u32', 2 ** 19 - 1),
      limits,
      own,
    );
    return `${ranking} ${workgroupSize} x ${partitionDivision}`;
  };
  expect(shapeOf({ min: 4, max: 32 })).toBe('barrier 512 x 8');
  expect(shapeOf({ min: 4, max: 32 }, { ranking: 'subgroup' })).toBe('subgroup 64 x 12');
  expect(shapeOf({ min: 32, max: 64 })).toBe('subgroup 512 x 8');
});

test('keys that fit one workgroup take one dispatch, and none take none', () => {
  expect(stagesOf(requestOf('f64', 4096, 'indices'))).toEqual(['single']);
  expect(stagesOf(requestOf('u32', 2 ** 20), {}, 1000)).toEqual(['single']);
  expect(stagesOf(requestOf('u32', 2 ** 25), {}, 1000)).toContain('scatter 4');
  expect(stagesOf(requestOf('u32', 2 ** 25), {}, 0)).toEqual([]);
});

test('up to 2^20 keys need no spine, also below the adaptive sort of a larger sorter', () => {
  const plain = { algorithm: 'plain' } as const;
  const spineless = /^(count \d,scatter \d,?){4}$/;
  expect(stagesOf(requestOf('u32', 2 ** 20), plain).join()).toMatch(spineless);
  expect(stagesOf(requestOf('u32', 2 ** 20 + 1), plain)).toContain('spine 4');
  expect(stagesOf(requestOf('u32', 2 ** 25), {}, 2 ** 16).join()).toMatch(spineless);
});

test('with no spine, the scratch holds every batch of chunk rows that a scatter reads', () => {
  for (const count of [1, 2049, 17 * 2048, 2 ** 20]) {
    const request = requestOf('u32', count);
    const tuning = { ...defaultTuning(request, LARGE), singleUpTo: 0, algorithm: 'plain' };
    const [{ workgroups, bindings }] = dispatchesOf(planSort(request, tuning, LARGE), { count });
    const rows = 16 * Math.ceil(workgroups[0] / 16);
    expect(bindings[1].size).toBeGreaterThanOrEqual(4 * 256 * rows);
  }
});

test('a sorter that never scatters needs no room for a batch of chunk rows', () => {
  const request = requestOf('u32', 2 ** 12);
  const limits = { ...LARGE, bindingSize: 2 ** 14 };
  expect(maxPlanCount(request, defaultTuning(request, limits), limits)).toBe(2 ** 12);
});

test('a bit range takes a pass for each of its digits, and a copy after an odd number', () => {
  const moves = (bits) =>
    stagesOf(requestOf('u64', 2 ** 16, 'none', bits)).filter((stage) => !stage.startsWith('count'));
  expect(moves([3, 19])).toEqual(['scatter 1', 'scatter 2']);
  expect(moves([28, 44])).toEqual(['scatter 1', 'scatter 2', 'scatter 3', 'copy']);
});

test('with kept keys, an odd number of passes needs no copy, and with indices only one of the keys', () => {
  const copyOf = (values, keepKeys, end = 24) => {
    const request = { ...requestOf('u32', 2 ** 16, values, [0, end]), keepKeys };
    const { kernels } = planSort(request, defaultTuning(request, LARGE), LARGE);
    return kernels.find(({ name }) => name === 'copy')?.constants.VALUES;
  };
  expect([copyOf('indices', true), copyOf('u32', true), copyOf('indices', true, 8)]).toEqual(
    Array(3).fill(undefined),
  );
  expect([copyOf('indices', false), copyOf('u32', false), copyOf('u32', true, 8)]).toEqual([0, 1, 1]);
});

test('32-bit floats look for shared digits from four times the count', () => {
  const tuning = { algorithm: 'plain', skipFrom: 2 ** 20 } as const;
  expect(stagesOf(requestOf('i32', 2 ** 20), tuning)).toContain('survey');
  expect(stagesOf(requestOf('f32', 2 ** 22 - 1), tuning)).not.toContain('survey');
  expect(stagesOf(requestOf('f32', 2 ** 22), tuning)).toContain('survey');
});

test('the adaptive sort is planned where it replaces three passes, and its parts fit the finish', () => {
  const adaptive = ['sample', 'divide', 'resample', 'subdivide', 'pack', 'finish', 'merge'];
  expect(stagesOf(requestOf('u32', 2 ** 25))).toEqual(adaptive);
  expect(stagesOf(requestOf('u32', 2 ** 25, 'none', [0, 24]))).toEqual(adaptive);
  expect(stagesOf(requestOf('u32', 2 ** 25, 'none', [0, 16]))).not.toContain('finish');
  expect(stagesOf(requestOf('u32', 2 ** 29))).not.toContain('finish');
});

test('bounds checks keep three digits of kept keys on plain passes for longer, and rule out writes by sector', () => {
  const tuningsOf = (maxCount, end, keepKeys) =>
    [false, true].map((boundsChecked) =>
      defaultTuning(
        { ...requestOf('u32', maxCount, 'u32', [0, end]), keepKeys },
        { ...LARGE, boundsChecked },
      ),
    );
  const adapts = (...call) => tuningsOf(...call).map(({ adaptiveFrom }) => adaptiveFrom <= 4e6);
  expect(adapts(4e6, 24, true)).toEqual([true, false]);
  for (const call of [
    [4e6, 24, false],
    [4e6, 32, true],
    [2 ** 24, 24, true],
  ]) {
    expect(adapts(...call)).toEqual([true, true]);
  }
  expect(tuningsOf(2 ** 24, 16, false).map(({ writes }) => writes)).toEqual(['sectors', 'striped']);
});

test('the finish is widened where its parts would not fit, as far as the device allows', () => {
  const finishOf = (power, limits, changes = {}) => {
    const request = requestOf('u64', 2 ** power);
    const plan = planSort(request, { ...defaultTuning(request, limits), ...changes }, limits);
    return plan.kernels.find(({ name }) => name === 'finish')?.constants.WORKGROUP_SIZE;
  };
  const shape = { finishWorkgroupSize: 256, finishDivision: 15 };
  expect([26, 27, 28, 29].map((power) => finishOf(power, LARGE, shape))).toEqual([256, 384, 768, undefined]);
  expect(finishOf(28, { ...LARGE, workgroupMemory: 2 ** 15 })).toBeUndefined();
  expect(finishOf(27, { ...LARGE, workgroupSize: 256 })).toBeUndefined();
});

test('only the seed tells which keys are sampled', () => {
  const request = requestOf('u32', 2 ** 22);
  const plan = planSort(request, defaultTuning(request, LARGE), LARGE);
  const [first, second] = [1, 2].map(() => dispatchesOf(plan, withFreshSeed({ count: 2 ** 22 })));
  const differing = first.filter((each, i) => `${each.parameters}` !== `${second[i].parameters}`);
  expect(differing.map(({ stage }) => stage)).toEqual(['sample', 'resample']);
});

test.each(KEY_TYPES)('from 2^20 %s keys up, the scratch is at most 1.15 times the data', (keyType) => {
  for (const values of ['none', 'u32']) {
    for (const limits of [SMALL, LARGE]) {
      const bytes = keyBytes(keyType) + (values === 'none' ? 0 : 4);
      for (let count = 2 ** 20; count <= Math.min(2 ** 30, limits.bindingSize / keyBytes(keyType)); ) {
        const request = requestOf(keyType, count, values);
        const { scratchSize } = planSort(request, defaultTuning(request, limits), limits);
        expect(scratchSize / count / bytes, `${count} keys`).toBeLessThanOrEqual(1.15);
        count = Math.ceil(count * 1.09);
      }
    }
  }
});

test('keeping the keys adds no dispatch, and costs scratch only past two passes', () => {
  for (const count of [100, 2 ** 15, 2 ** 20, 2 ** 24]) {
    for (const start of [0, 8, 16]) {
      const both = requestOf('f32', count, 'indices', [start, 32]);
      const kept = { ...both, keepKeys: true };
      expect(stagesOf(kept)).toEqual(stagesOf(both).filter((stage) => stage !== 'copy'));
      const [before, after] = [both, kept].map(
        (each) => planSort(each, defaultTuning(each, LARGE), LARGE).scratchSize,
      );
      expect(after - before).toBeLessThanOrEqual((start < 16 ? 4 * count : 0) + 1024);
    }
  }
});

test('only the sizes of bindings and buffers bound the count', () => {
  const most = (request, limits) => maxPlanCount(request, defaultTuning(request, limits), limits);
  expect(most(requestOf('u32', 2 ** 31), SMALL)).toBe(2 ** 25);
  expect(most(requestOf('u64', 2 ** 31, 'u32'), SMALL)).toBe(2 ** 24);
  expect(most(requestOf('u32', 2 ** 31), LARGE)).toBeGreaterThan(2 ** 31);
});
