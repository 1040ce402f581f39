// Which of the sort's plans the C library holds. It is given no count when it compiles, and has no planner.
import { planSort, resolveTuning } from '../../packages/core/dist/internal.js';
import { rankingTrial } from '../../packages/core/dist/operations/sort/ranking.js';
import { readPublished } from '../../packages/profiles/dist/store.js';
import { ALIGNMENT, createTable } from './table.mjs';

/**
 * @typedef {import('../../packages/core/dist/index.js').Limits} Limits
 * @typedef {import('../../packages/core/dist/internal.js').SortRequest} SortRequest
 * @typedef {{ limits: Limits, name: string, profiles: Parameters<typeof resolveTuning>[0]['profiles'] }} DeviceClass
 */

/** @type {(workgroupSize: number, kibibytes: number, width?: number) => Limits} */
const limitsOf = (workgroupSize, kibibytes, width) => ({
  workgroupSize,
  workgroupMemory: 1024 * kibibytes,
  workgroupsPerDimension: 65535,
  bindingSize: 2 ** 40,
  bufferSize: 2 ** 40,
  alignment: ALIGNMENT,
  subgroups: width ? { min: width, max: width } : undefined,
});

const LARGE = limitsOf(1024, 48, 32);
/** A profile does not hold its device's limits, so it applies only where those are the large ones. */
const PUBLISHED = readPublished().profiles.filter(({ profile }) => profile.device.backend === 'vulkan');

/** A device takes the first that it can run. The last is the least that Vulkan allows. @type {DeviceClass[]} */
export const CLASSES = [
  ...PUBLISHED.map(({ profile: { device, workloads } }) => ({
    limits: LARGE,
    name: device.device,
    profiles: [{ source: /** @type {const} */ ('published'), workloads }],
  })),
  ...[
    ...[LARGE, limitsOf(1024, 32, 32), limitsOf(1024, 32, 64), limitsOf(512, 32, 16), limitsOf(1024, 32, 8)],
    ...[limitsOf(1024, 48), limitsOf(512, 32), limitsOf(128, 16)],
  ].map((limits) => ({ limits, name: '', profiles: [] })),
];

/** A call takes the plan of the first of these that its count does not pass. */
export const MAX_COUNTS = [...Array.from({ length: 20 }, (_, i) => 2 ** (12 + i)), 0xfff00000];

/** Signed keys take the plans of unsigned ones, and a bit range those of the first end that covers it. */
export const END_BITS = /** @type {const} */ ({ u32: [16, 24, 32], f32: [32], u64: [64], f64: [64] });
export const VALUES = /** @type {const} */ (['none', 'u32', 'indices']);

/** @type {(deviceClass: DeviceClass, request: SortRequest) => ReturnType<typeof planSort>} */
export function planOf(deviceClass, request) {
  return planSort(
    request,
    resolveTuning(deviceClass, request, deviceClass.limits).tuning,
    deviceClass.limits,
  );
}

export function sortTable() {
  const settings = ['flipLow', 'flipHigh', 'maskLow', 'maskHigh'];
  const table = createTable({ buffers: ['keys', 'values'], settings });
  const { record, list, addPlan } = table;

  /** @type {(deviceClass: DeviceClass, request: Omit<SortRequest, 'maxCount'>) => number} */
  const addVariant = (deviceClass, request) => {
    const { keyType, values, bits } = request;
    const plans = MAX_COUNTS.map((maxCount, i) =>
      addPlan(planOf(deviceClass, { ...request, maxCount }), i ? MAX_COUNTS[i - 1] + 1 : 0, maxCount),
    );
    const kind = [Number(keyType.slice(1)), Number(keyType[0] === 'f'), VALUES.indexOf(values), bits[1]];
    return record(...kind, list(plans));
  };

  const classes = CLASSES.map((deviceClass) => {
    const { limits, name } = deviceClass;
    const trial = rankingTrial(limits);
    if (!trial) throw new Error(`The self-check does not fit ${JSON.stringify(limits)}.`);
    const variants = /** @type {(keyof typeof END_BITS)[]} */ (Object.keys(END_BITS)).flatMap((keyType) =>
      END_BITS[keyType].flatMap((end) =>
        VALUES.map((values) =>
          addVariant(deviceClass, { keyType, values, order: 'ascending', bits: [0, end] }),
        ),
      ),
    );
    return record(
      ...[limits.workgroupSize, limits.workgroupMemory, limits.subgroups?.max ?? 0],
      ...[list([...Buffer.from(name)]), addPlan(trial.plan, trial.count, trial.count), list(variants)],
    );
  });
  table.words[0] = list(classes);
  return table;
}
