import type { Backend, BufferRange, TimestampWrites } from '../backend.js';
import { keyBytes, type SortRequest } from '../keys.js';
import type { Count } from '../plan/types.js';
import type { EncodeOptions } from '../sorter-types.js';
import type { Ranges } from './launches.js';
import { checkObject, checkWhole, refuse, show } from './options.js';

/**
 * Finds the caller's buffers, and checks that the sort stays inside them. `scratchSize` is absent when the
 * sorter has its own.
 */
export function checkBuffers(
  backend: Backend,
  request: SortRequest,
  scratchSize: number | undefined,
  options: EncodeOptions,
): { count: Count; ranges: Ranges } {
  const { alignment } = backend.info.limits;
  const { maxCount } = request;
  const ranges: Ranges = {};

  const claim = (name: keyof Ranges & keyof EncodeOptions, size: number, why: string, step = alignment) => {
    const given = Object(options[name]);
    const { buffer: candidate, offset = 0 } = 'buffer' in given ? given : { buffer: options[name] };
    const buffer = backend.checkBuffer(candidate, name);
    if (checkWhole(offset, `${name}.offset`) % step) {
      refuse('MISALIGNED_OFFSET', `${name}.offset is ${offset}; use a multiple of ${step}`);
    }
    if (offset + size > buffer.size) {
      refuse(
        'BUFFER_TOO_SMALL',
        `${name} needs ${size} bytes from offset ${offset} (${why}), and its buffer has ${buffer.size}; use a larger buffer`,
      );
    }
    for (const [otherName, other] of Object.entries(ranges)) {
      const end = other.offset + other.size;
      if (other.buffer === buffer && Math.max(offset, other.offset) < Math.min(offset + size, end)) {
        refuse(
          'OVERLAPPING_BUFFERS',
          `${name} (bytes ${offset} to ${offset + size}) overlaps ${otherName} (${other.offset} to ${end}) in one buffer; move one of them`,
        );
      }
    }
    ranges[name] = { buffer, offset, size };
  };
  const unwanted = (name: 'values' | 'scratch', remedy: string) => {
    if (options[name] !== undefined) {
      refuse('INVALID_ARGUMENT', `This sorter takes no ${name}; create it with ${name}: ${remedy}`);
    }
  };

  const onGpu = typeof options.count === 'object' && options.count !== null;
  const length = onGpu ? maxCount : checkWhole(options.count, 'count');
  if (length > maxCount) {
    refuse('COUNT_TOO_LARGE', `count is ${length}, and maxCount is ${maxCount}; create a larger sorter`);
  }
  const why = onGpu ? `a count on the GPU can reach maxCount, ${length}` : `count is ${length}`;
  claim('keys', length * keyBytes(request.keyType), why);
  if (request.values === 'none') unwanted('values', "'u32' or 'indices'");
  else claim('values', length * 4, why);
  if (scratchSize === undefined) unwanted('scratch', "'caller'");
  else claim('scratch', scratchSize, 'storageRequirements.size');
  if (!onGpu) return { count: length, ranges };

  claim('count', 4, 'one u32', 4);
  const { buffer, offset } = ranges.count as BufferRange;
  const before = offset % alignment;
  ranges.count = { buffer, offset: offset - before, size: before + 4 };
  return { count: { word: before / 4 }, ranges };
}

/** Checks the encoder and the timestamps. Returns a pair of writes for each stage, or none. */
export function checkTimestamps(
  backend: Backend,
  encoder: unknown,
  stages: readonly string[],
  { timestampWrites, stageTimestamps }: EncodeOptions,
): TimestampWrites[] {
  let perStage: TimestampWrites[] = [];
  if (stageTimestamps !== undefined) {
    checkObject(stageTimestamps, 'stageTimestamps');
    const { querySet, firstIndex = 0 } = stageTimestamps;
    checkWhole(firstIndex, 'stageTimestamps.firstIndex');
    perStage = stages.map((_, stage) => ({
      querySet,
      beginningOfPassWriteIndex: firstIndex + 2 * stage,
      endOfPassWriteIndex: firstIndex + 2 * stage + 1,
    }));
  }
  if (timestampWrites !== undefined) checkObject(timestampWrites, 'timestampWrites');
  const all = timestampWrites ? [timestampWrites, ...perStage] : perStage;
  backend.checkEncoder(encoder, all);

  const taken: [querySet: unknown, index: number][] = [];
  for (const writes of all) {
    const { querySet, beginningOfPassWriteIndex, endOfPassWriteIndex } = writes;
    const name = writes === timestampWrites ? 'timestampWrites' : 'stageTimestamps';
    const indices = [beginningOfPassWriteIndex, endOfPassWriteIndex].filter((index) => index !== undefined);
    if (!indices.length) {
      refuse('INVALID_ARGUMENT', `${name} needs beginningOfPassWriteIndex or endOfPassWriteIndex`);
    }
    for (const index of indices) {
      if (checkWhole(index, `An index of ${name}`) >= querySet.count) {
        const last = writes === timestampWrites ? index : perStage.at(-1)?.endOfPassWriteIndex;
        refuse(
          'INVALID_ARGUMENT',
          `${name} writes query ${show(last)}, and its query set has ${querySet.count}; use a larger one`,
        );
      }
      if (taken.some(([set, other]) => set === querySet && other === index)) {
        refuse('INVALID_ARGUMENT', `Query ${index} would be written twice; give each timestamp its own`);
      }
      taken.push([querySet, index]);
    }
  }
  return perStage;
}
