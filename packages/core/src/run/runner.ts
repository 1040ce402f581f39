import type { Launch, RunnerBackend } from '../backend.js';
import { checkChoice, checkOptionNames, checkWhole, refuse } from '../checks.js';
import type { CallOptions, CreateOptions, Operation, Request, Runner } from '../operation.js';
import { type Argument, dispatchesOf, withFreshSeed } from '../plan/plan.js';
import { checkArguments, signatureOf } from './arguments.js';
import { launchOf, type Ranges } from './launches.js';
import { largestCount } from './prepare.js';
import { type Start, stagesOfAll, startInFull } from './start.js';
import { checkTimestamps } from './timestamps.js';

/** WebGPU's `GPUBufferUsage.STORAGE`. */
export const STORAGE_USAGE = 0x80;

/** Enough for a renderer that sorts a few views with double buffering. */
const REMEMBERED_CALLS = 8;

/** The launches of one call. A backend may keep what it derives from these arrays for as long as they live. */
interface Recording {
  readonly signature: readonly unknown[];
  readonly ranges: Ranges;
  readonly whole: readonly Launch[];
  readonly byStage: readonly (readonly Launch[])[];
}

/** Checks the options that every operation takes, and that there are no others but its `own`. Returns `maxCount`. */
export function checkCreateOptions(options: CreateOptions<object>, ...own: string[]): number {
  checkOptionNames(options, [...own, 'maxCount', 'scratch', 'profile', 'tuning']);
  const { scratch = 'own', maxCount } = options;
  checkChoice(scratch, 'scratch', ['own', 'caller']);
  return checkWhole(maxCount, 'maxCount', 'INVALID_OPTION');
}

/** Plans, compiles, checks and allocates, and gives what records the calls of any operation on any backend. */
export async function createRunner<Wanted extends Request, Tuning extends object>(
  operation: Operation<Wanted, Tuning>,
  backend: RunnerBackend,
  request: Wanted,
  options: CreateOptions<Tuning>,
  start: Start<Wanted, Tuning> = startInFull,
): Promise<Runner<Tuning, unknown, CallOptions>> {
  const { noun } = operation;
  const { maxCount } = request;
  const largest = largestCount(operation, backend, request, options, maxCount);
  if (maxCount > largest) {
    refuse(
      'COUNT_TOO_LARGE',
      `maxCount is ${maxCount}, and this device's buffers allow ${largest}; lower it, or request a device with higher limits`,
    );
  }
  const started = await start(operation, backend, { ...request, maxCount: maxCount || 1 }, options);
  const { plans } = started;
  const stages = Object.freeze(stagesOfAll(plans));
  const most = (size: 'scratchSize' | 'stateSize') => Math.max(...plans.map((plan) => plan[size]));

  const { count: countWord, ...buffers } = plans[0].arguments;
  const scratch: Argument = { access: 'write', size: most('scratchSize') };
  const declared = { ...buffers, ...(options.scratch === 'caller' && { scratch }), count: countWord };
  const remedies = { ...operation.remedies, scratch: "scratch: 'caller'" };
  const argumentNames = Object.keys({ ...declared, ...remedies });
  const names = [...argumentNames, 'timestampWrites', 'stageTimestamps'];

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
    await allocate('state', most('stateSize'), 'state');
    if (options.scratch !== 'caller') await allocate('scratch', most('scratchSize'));
  } catch (error) {
    destroy();
    throw error;
  }
  started.proceed?.(() => destroyed);
  const checkAlive = () => destroyed && refuse('DESTROYED', `This ${noun} was destroyed; create another`);

  const newRecording = (given: Record<string, unknown>, signature: readonly unknown[]): Recording => {
    const onGpu = typeof given.count === 'object' && given.count !== null;
    const count = onGpu ? maxCount : checkWhole(given.count, 'count');
    if (count > maxCount) {
      refuse('COUNT_TOO_LARGE', `count is ${count}, and maxCount is ${maxCount}; create a larger ${noun}`);
    }
    if (!onGpu) given.count = undefined;
    for (const [name, remedy] of Object.entries(remedies)) {
      if (given[name] !== undefined && !(name in declared)) {
        refuse('INVALID_ARGUMENT', `This ${noun} takes no ${name}; create it with ${remedy}`);
      }
    }
    const numbers = operation.numbersOf?.(request, given, count) ?? {};
    for (const name of Object.keys(numbers)) given[name] = undefined;
    const { facts, ranges } = checkArguments(backend, declared, given, count, numbers);
    const { plan, pipelines } = started.inForce;
    const dispatches = dispatchesOf(plan, withFreshSeed(facts));
    const all = { ...own, ...ranges };
    const whole = dispatches.map((dispatch) => launchOf(dispatch, pipelines[dispatch.kernel], all));
    const byStage = stages.map((stage) => whole.filter((_, i) => dispatches[i].stage === stage));
    return { signature, ranges, whole, byStage };
  };

  /** A call that repeats a recent one has passed the checks, unless a buffer has been destroyed since. */
  const recordingOf = (call: CallOptions): Recording => {
    const given: Record<string, unknown> = {};
    for (const name of argumentNames) given[name] = call[name as keyof CallOptions];
    const signature = [started.inForce, ...signatureOf(declared, given)];
    const recording =
      recent.find((entry) => entry.signature.every((part, i) => part === signature[i])) ??
      newRecording(given, signature);
    for (const name in recording.ranges) backend.checkBuffer(recording.ranges[name].buffer, name);
    if (recording !== recent[0]) {
      recent = [recording, ...recent.filter((entry) => entry !== recording)].slice(0, REMEMBERED_CALLS);
    }
    return recording;
  };

  const encode = (encoder: unknown, call: CallOptions) => {
    checkAlive();
    checkOptionNames(call, names);
    const perStage = checkTimestamps(backend, encoder, stages, call);
    const { whole, byStage } = recordingOf(call);
    if (!perStage.length) return backend.record(encoder, whole, call.timestampWrites);

    const mark = (edge: 'beginningOfPassWriteIndex' | 'endOfPassWriteIndex') => {
      const writes = call.timestampWrites;
      if (writes?.[edge] !== undefined) {
        backend.record(encoder, [], { querySet: writes.querySet, [edge]: writes[edge] });
      }
    };
    mark('beginningOfPassWriteIndex');
    for (const [stage, writes] of perStage.entries()) backend.record(encoder, byStage[stage], writes);
    mark('endOfPassWriteIndex');
  };

  const { alignment } = backend.info.limits;
  return {
    storageRequirements: Object.freeze({ size: most('scratchSize'), usage: STORAGE_USAGE, alignment }),
    get tuning() {
      return Object.freeze(started.final.tuning);
    },
    get tuningSource() {
      return started.final.source;
    },
    stages,
    encode,
    async fullSpeed() {
      checkAlive();
      await started.hurry?.();
    },
    destroy,
  };
}
