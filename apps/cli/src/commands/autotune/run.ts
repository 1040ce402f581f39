import { dirname } from 'node:path';
import { type Backend, type Profile, VrdxError } from '@vrdx/core';
import { mergeProfiles, mergeSearches } from '@vrdx/profiles/merge';
import { searchFile, storedSearches } from '@vrdx/profiles/store';
import { type AutotuneResult, describeWorkload, type Search } from '@vrdx/tuner';
import { writeAtomically } from '../../atomic.js';
import { type DeviceOptions, describeDevice, withBackend } from '../../device.js';
import { UsageError } from '../../exit.js';
import { type JsonOptions, notice, print, printJson } from '../../output.js';
import { formatGains, measuredIn } from '../../profiles/describe.js';
import { makeFolder } from '../../profiles/folder.js';
import {
  describeSaved,
  ownProfile,
  prepareStore,
  storeProfile,
  withStoreLocked,
} from '../../profiles/save.js';
import { startProgress } from '../../progress.js';
import { type SearchOptions, search } from './search.js';

type Options = DeviceOptions & JsonOptions & SearchOptions;

async function searchWithProgress(backend: Backend, options: Options): Promise<AutotuneResult> {
  await prepareStore();
  const progress = startProgress('Tuning');
  try {
    return await search(backend, options, progress.update);
  } catch (error) {
    throw error instanceof VrdxError && error.code === 'INVALID_OPTION'
      ? new UsageError(error.message)
      : error;
  } finally {
    progress.stop();
  }
}

/** Only plots read these, so a cache that cannot be written does not fail the run. */
async function storeSearches(profile: Profile, searches: readonly Search[]): Promise<void> {
  const path = searchFile(profile.device);
  const all = mergeSearches(profile, [...searches, ...storedSearches(profile.device)]);
  try {
    await makeFolder(dirname(path));
    await writeAtomically(path, JSON.stringify(all));
  } catch (error) {
    notice(`warning: The heat map's data was not stored. ${(error as Error).message}`);
  }
}

export function runAutotune(options: Options): Promise<void> {
  return withBackend(options, async (backend) => {
    const start = performance.now();
    const result = await searchWithProgress(backend, options);
    const seconds = Number(((performance.now() - start) / 1000).toFixed(1));
    const { dropped, warnings } = result;
    for (const { tuning, reason, ...workload } of dropped) {
      notice(`Dropped for ${describeWorkload(workload)}, because ${reason}: ${JSON.stringify(tuning)}`);
    }
    for (const warning of warnings) notice(`warning: ${warning}`);

    const saved = await withStoreLocked(async () => {
      const profile = mergeProfiles(result.profile, ownProfile(backend.info.identity)?.profile);
      const stored = await storeProfile(profile);
      await storeSearches(profile, result.searches);
      return stored;
    });
    if (options.json) return printJson({ ...saved, seconds, hardware: backend.info.hardware, ...result });
    print(
      `Tuned ${describeDevice(backend.info)} in ${seconds} s.${result.profile.workloads.length ? " The sort's times are for uniform keys." : ''}\n`,
    );
    print(`${formatGains(measuredIn(result.profile))}\n\n${describeSaved(saved)}`);
  });
}
