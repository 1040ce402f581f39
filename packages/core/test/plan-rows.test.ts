import {
  dispatchesOf,
  KEY_TYPES,
  keyBytes,
  keyFormatOf,
  planFits,
  workgroupBytes,
} from '@vrdx/core/internal';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEGMENTED_SORT } from '../dist/operations/segments/index.js';
import { TOP_K } from '../dist/operations/topk/index.js';
import { evaluate } from '../dist/plan/expression.js';
import { trialsFor } from '../dist/run/self-check.js';
import { DEVICES, LARGE, SEEDED, SMALL } from './devices.ts';

const share = fc.nat(1000).map((each) => each / 1000);

/** A plan for rows, segments or top-k, of any size that the device holds, and a call of it. */
const settings = fc
  .record({
    limits: fc.constantFrom(...DEVICES),
    kind: fc.constantFrom('rows', 'segments', 'top-k', 'top-k of rows'),
    format: fc.constantFrom(...KEY_TYPES, 'i16', 'f16').map(keyFormatOf),
    values: fc.constantFrom('none', 'u32', 'indices'),
    shares: fc.tuple(share, share, share, share),
    onGpu: fc.boolean(),
  })
  .map(({ limits, kind, format, values, shares, onGpu }) => {
    const operation = kind.startsWith('top-k') ? TOP_K : SEGMENTED_SORT;
    for (let maxCount = Math.ceil(0xfff00000 ** shares[0]); ; maxCount >>>= 1) {
      const length = Math.ceil(maxCount ** shares[1]);
      const rowLength = kind.endsWith('rows') ? length : undefined;
      const k = Math.ceil((rowLength ?? maxCount) ** shares[2]);
      const bits = [format.narrow ? 16 : 0, 8 * keyBytes(format.keyType)];
      const request = {
        ...format,
        maxCount,
        values,
        order: 'ascending',
        bits,
        rowLength,
        maxSegments: length,
        k,
      };
      const tuning = operation.defaultTuning(request, limits, {});
      const plan = operation.plan(request, tuning, limits);
      if (!planFits(plan, limits)) continue;
      const count = Math.max(k, length, Math.round(maxCount * shares[3]));
      const facts = {
        count: onGpu ? maxCount : count - (count % (rowLength ?? 1)),
        segmentCount: length,
        'count.given': Number(onGpu),
        'outputKeys.given': Number(values !== 'indices'),
        'outputIndices.given': Number(values !== 'none'),
      };
      return { operation, request, tuning, limits, plan, facts };
    }
  });

test('every dispatch keeps to the limits of the device, and its parameters to 32 bits', () => {
  fc.assert(
    fc.property(settings, ({ operation, tuning, limits, plan, facts }) => {
      expect(operation.tuningProblem(tuning, limits)).toBeUndefined();
      const sizes = { scratch: plan.scratchSize, state: plan.stateSize };
      for (const [name, { size }] of Object.entries(plan.arguments)) sizes[name] = evaluate(size, facts);
      const fits = ({ buffer, offset, size }) => size > 0 && offset + size <= sizes[buffer];
      const overlap = (a, b) =>
        a !== b && a.buffer === b.buffer && a.offset < b.offset + b.size && b.offset < a.offset + a.size;
      const dispatches = dispatchesOf(plan, facts);
      expect(dispatches).not.toEqual([]);
      for (const { kernel, bindings } of dispatches) {
        const { declaration, constants } = plan.kernels[kernel];
        expect(workgroupBytes(declaration, constants)).toBeLessThanOrEqual(limits.workgroupMemory);
        expect(constants.WORKGROUP_SIZE).toBeLessThanOrEqual(limits.workgroupSize);
        expect(bindings.filter((a) => !fits(a) || bindings.some((b) => overlap(a, b)))).toEqual([]);
      }
      const numbers = plan.steps.flatMap(({ parameters, workgroups }) => [...parameters, workgroups]);
      expect(numbers.filter((each) => evaluate(each, facts) >= 2 ** 32)).toEqual([]);
    }),
    SEEDED,
  );
});

// Timing the stages records them one after another.
test("a call's stages come in the plan's order", () => {
  fc.assert(
    fc.property(settings, ({ plan, facts }) => {
      // A setup only reads the caller's count, so it may run early.
      const stages = dispatchesOf(plan, facts).filter(({ stage }) => stage !== 'setup');
      const places = stages.map(({ stage }) => plan.stages.indexOf(stage));
      expect(places).toEqual(places.toSorted((a, b) => a - b));
    }),
    SEEDED,
  );
});

test('the self-check runs every kernel of a plan, or of one call, and needs no other', () => {
  fc.assert(
    fc.property(settings, fc.boolean(), ({ operation, request, tuning, limits, plan, facts }, whole) => {
      const used = dispatchesOf(plan, facts).map(({ kernel }) => kernel);
      const kernels = plan.kernels.filter((_, index) => whole || used.includes(index));
      const trials = [...trialsFor(kernels, new Set(kernels), operation.trials(request, tuning, limits))];
      const ran = trials.flatMap(([, own]) => own);
      expect(kernels.filter((kernel) => !ran.includes(kernel)).map(({ name }) => name)).toEqual([]);
    }),
    SEEDED,
  );
});

test.each(KEY_TYPES)('the scratch for segments of %s keys is at most 1.25 times the data', (keyType) => {
  for (const values of ['none', 'u32']) {
    for (let maxCount = 2 ** 20; maxCount <= 2 ** 30; maxCount = Math.ceil(maxCount * 1.3)) {
      const request = { keyType, maxCount, values, order: 'ascending', bits: [0, 32], maxSegments: maxCount };
      const data = maxCount * (keyBytes(keyType) + (values === 'none' ? 0 : 4));
      for (const limits of [SMALL, LARGE]) {
        const tuning = SEGMENTED_SORT.defaultTuning(request, limits, {});
        expect(SEGMENTED_SORT.plan(request, tuning, limits).scratchSize / data).toBeLessThanOrEqual(1.25);
      }
    }
  }
});
