import type { Backend, DeviceBuffer, Launch, QuerySet } from '../backend.js';
import type { Count } from '../plan/types.js';
import type { EncodeOptions, Sorter, SorterOptions } from '../sorter-types.js';
import { choosePlan, largestCount } from './choose-plan.js';
import { checkBuffers, checkTimestamps } from './encode-checks.js';
import { launchOf, type Ranges } from './launches.js';
import { checkOptionNames, checkWhole, refuse, requestOf } from './options.js';

/** WebGPU's `GPUBufferUsage.STORAGE`. */
export const STORAGE_USAGE = 0x80;

const ENCODE_OPTIONS = ['keys', 'values', 'count', 'scratch', 'timestampWrites', 'stageTimestamps'];

/** Enough for a renderer that sorts a few views with double buffering. */
const REMEMBERED_CALLS = 8;

/** The launches of one call. A backend may keep what it derives from these arrays for as long as they live. */
interface Recording {
  readonly signature: readonly unknown[];
  readonly whole: readonly Launch[];
  readonly byStage: readonly (readonly Launch[])[];
}

export async function createSorterOn<Buffer extends DeviceBuffer, Encoder, Queries extends QuerySet>(
  backend: Backend<Buffer, Encoder, Queries>,
  options: SorterOptions,
): Promise<Sorter<Buffer, Encoder, Queries>> {
  const request = requestOf(options);
  const maxCount = checkWhole(options.maxCount, 'maxCount', 'INVALID_OPTION');
  const ownScratch = options.scratch !== 'caller';
  const largest = largestCount(backend, request, options);
  if (maxCount > largest) {
    refuse(
      'COUNT_TOO_LARGE',
      `maxCount is ${maxCount}, and this device's buffers allow ${largest}; lower it, or request a device with higher limits`,
    );
  }
  const { plan, tuning, source } = await choosePlan(
    backend,
    { ...request, maxCount: maxCount || 1 },
    options,
  );
  const pipelines = await Promise.all(plan.kernels.map((kernel) => backend.compile(kernel)));

  const own: Ranges = {};
  let recent: Recording[] = [];
  let destroyed = false;
  const destroy = () => {
    for (const range of destroyed ? [] : Object.values(own)) range.buffer.destroy();
    recent = [];
    destroyed = true;
  };
  const allocate = async (name: 'state' | 'scratch', size: number, role?: 'state') => {
    if (size) own[name] = { buffer: await backend.createBuffer(size, role), offset: 0, size };
  };
  try {
    await allocate('state', plan.stateSize, 'state');
    if (ownScratch) await allocate('scratch', plan.scratchSize);
  } catch (error) {
    destroy();
    throw error;
  }

  const recordingOf = (count: Count, ranges: Ranges): Recording => {
    const signature = [
      typeof count === 'number' ? count : -1 - count.word,
      ...Object.values(ranges).flatMap(({ buffer, offset }) => [buffer, offset]),
    ];
    let recording = recent.find((entry) => entry.signature.every((part, i) => part === signature[i]));
    if (!recording) {
      const dispatches = plan.dispatches(maxCount ? count : 0);
      const all = { ...own, ...ranges };
      const whole = dispatches.map((dispatch) => launchOf(dispatch, pipelines[dispatch.kernel], all));
      const byStage = plan.stages.map((stage) => whole.filter((_, i) => dispatches[i].stage === stage));
      recording = { signature, whole, byStage };
    }
    recent = [recording, ...recent.filter((entry) => entry !== recording)].slice(0, REMEMBERED_CALLS);
    return recording;
  };

  const encode = (encoder: unknown, call: EncodeOptions) => {
    const target: Backend = backend;
    if (destroyed) refuse('DESTROYED', 'This sorter was destroyed; create another');
    checkOptionNames(call, ENCODE_OPTIONS);
    const perStage = checkTimestamps(backend, encoder, plan.stages, call);
    const { count, ranges } = checkBuffers(backend, request, ownScratch ? undefined : plan.scratchSize, call);
    const { whole, byStage } = recordingOf(count, ranges);
    if (!perStage.length) return target.record(encoder, whole, call.timestampWrites);

    const mark = (edge: 'beginningOfPassWriteIndex' | 'endOfPassWriteIndex') => {
      const writes = call.timestampWrites;
      if (writes?.[edge] !== undefined) {
        target.record(encoder, [], { querySet: writes.querySet, [edge]: writes[edge] });
      }
    };
    mark('beginningOfPassWriteIndex');
    for (const [stage, writes] of perStage.entries()) target.record(encoder, byStage[stage], writes);
    mark('endOfPassWriteIndex');
  };

  const { alignment } = backend.info.limits;
  return {
    storageRequirements: Object.freeze({ size: plan.scratchSize, usage: STORAGE_USAGE, alignment }),
    tuning: Object.freeze({ ...tuning }),
    tuningSource: source,
    stages: Object.freeze([...plan.stages]),
    encode,
    destroy,
  };
}
