// Compares what the C library records on a fake driver with what the TypeScript planner asks for.
import { expect } from 'vitest';
import { bindingsOf, dispatchesOf } from '../../../packages/core/dist/internal.js';
import { capture } from '../../setup/process.mjs';
import { specialized } from '../../shaders/glsl.mjs';
import { END_BITS, MAX_COUNTS, planOf } from '../sort.mjs';

/** In the order of VrdxKeyType. */
export const KEY_TYPES = ['u32', 'i32', 'f32', 'u64', 'i64', 'f64'];

/** The fake driver's handles, and where the library puts the count and the state in the storage. */
const [STORAGE, KEYS, VALUES] = [1, 2, 3];
const FIXED = { keys: [KEYS, 0], values: [VALUES, 0], count: [STORAGE, 0], state: [STORAGE, 256] };

/** Both ends of each plan, as far as a descriptor reaches. Direct and GPU counts take turns. */
const CALLS = [
  0,
  1,
  ...MAX_COUNTS.filter((top) => top <= 2 ** 28).flatMap((top) => [top - 1, top, top + 1]),
].map((count, i) => [count, i % 2]);

const overlap = (a, b) => a.offset < b.offset + b.size && b.offset < a.offset + a.size;

/** The library plans for whole digits from bit 0, and leaves the exact range to the masks. */
function plannedFor(deviceClass, request, count) {
  const { keyType, bits } = request;
  const maxCount = MAX_COUNTS.find((top) => count <= top);
  const end = END_BITS[keyType.replace('i', 'u')].find((each) => each >= bits[1]);
  const mask = (2n ** BigInt(bits[1]) - 1n) ^ (2n ** BigInt(bits[0]) - 1n);
  const masks = { maskLow: Number(mask % 2n ** 32n), maskHigh: Number(mask >> 32n) };
  return { plan: planOf(deviceClass, { ...request, maxCount, bits: [0, end] }), masks };
}

/** Scratch may move and shrink to the count, but stays inside the storage, and what was apart stays apart. */
function scratchFaults(pairs, plan, storageSize, count) {
  return pairs.filter(
    ([planned, found]) =>
      found.offset % 256 ||
      found.offset < FIXED.state[1] + plan.stateSize ||
      found.offset + found.size > storageSize ||
      !(found.size === planned.size || (planned.long && [4 * count, 8 * count].includes(found.size))) ||
      pairs.some(([other, otherFound]) =>
        other.offset === planned.offset && other.size === planned.size
          ? otherFound.offset !== found.offset
          : !overlap(planned, other) && overlap(found, otherFound),
      ),
  );
}

function compareCall({ limits }, { plan, masks }, [count, indirect], [storageSize, recorded]) {
  const dispatches = dispatchesOf(plan, { count, 'count.given': indirect });
  expect(recorded.length, `dispatches for ${count}`).toBe(dispatches.length);
  const scratch = [];
  const expected = dispatches.map(({ kernel, parameters, bindings, workgroups }, i) => {
    const { declaration, constants } = plan.kernels[kernel];
    const [, pushed, bound] = recorded[i];
    const all = { ...constants, SUBGROUP_SIZE: limits.subgroups?.max ?? 0, LANE_ADDRESSES: 1 };
    const words = declaration.parameters.map((name, n) =>
      name === 'seed' ? pushed[n] : (masks[name] ?? parameters[n]),
    );
    const present = bindingsOf(declaration, constants).map(([name]) => name);
    const ranges = Object.entries(declaration.bindings).map(([name, { long }], n) => {
      const binding = bindings[present.indexOf(name)];
      if (!binding) return [STORAGE, 0, 4];
      const fixed = FIXED[binding.buffer];
      if (fixed) return [fixed[0], fixed[1] + binding.offset, binding.size];
      const [, offset, size] = bound[n];
      scratch.push([
        { ...binding, long },
        { offset, size },
      ]);
      return [STORAGE, offset, size];
    });
    return [
      specialized(declaration).map((name) => all[name]),
      pushed.map((_, n) => words[n] ?? 0),
      ranges,
      typeof workgroups === 'number' ? [FIXED.state[1] + workgroups] : workgroups,
    ];
  });
  if (JSON.stringify(recorded) !== JSON.stringify(expected))
    expect(recorded, `for ${count}`).toEqual(expected);
  expect(scratchFaults(scratch, plan, storageSize, count), `scratch for ${count}`).toEqual([]);
}

export function compareWithPlans(trace, deviceClass, requests) {
  const { workgroupSize, workgroupMemory, subgroups } = deviceClass.limits;
  const device = [JSON.stringify(deviceClass.name), workgroupSize, workgroupMemory, subgroups?.max ?? 0];
  const lines = requests.map(({ keyType, order, values, bits }) => {
    const kind = [
      KEY_TYPES.indexOf(keyType),
      Number(order === 'descending'),
      ['none', 'u32', 'indices'].indexOf(values) + 1,
    ];
    return [...device, ...kind, ...bits, CALLS.length, ...CALLS.flat()].join(' ');
  });
  const traces = capture([trace], { input: lines.join('\n') })
    .trim()
    .split('\n');
  expect(traces).toHaveLength(requests.length * CALLS.length);
  for (const request of requests) {
    for (const call of CALLS) {
      compareCall(deviceClass, plannedFor(deviceClass, request, call[0]), call, JSON.parse(traces.shift()));
    }
  }
}
