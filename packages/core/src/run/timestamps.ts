import type { RunnerBackend, TimestampWrites } from '../backend.js';
import { checkObject, checkWhole, refuse, show } from '../checks.js';
import type { CallOptions } from '../operation.js';

/** Checks the encoder and the timestamps. Returns a pair of writes for each stage, or none. */
export function checkTimestamps(
  backend: RunnerBackend,
  encoder: unknown,
  stages: readonly string[],
  { timestampWrites, stageTimestamps }: CallOptions,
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
