import { existsSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type Profile, VrdxError } from '@vrdx/core';
import { MAX_PROFILE_BYTES, readProfileFile } from '@vrdx/profiles/store';
import * as find from 'empathic/find';
import { extract } from 'tar';
import { type JsonOptions, print, printJson } from '../../output.js';
import { checkTunings } from '../../profiles/check.js';
import { profileDevice } from '../../profiles/describe.js';
import { describeSaved, storeProfile, withStoreLocked } from '../../profiles/save.js';
import { noticeIfStale, readStoreAloud } from '../../profiles/store.js';
import { inTemporaryFolder, npm, PACKAGE_PROFILE, parsePackage, registryFlags } from './npm.js';

interface Options extends JsonOptions {
  readonly registry?: string;
}

function readPackageFolder(folder: string, origin: string): Profile {
  const path = join(folder, PACKAGE_PROFILE);
  if (existsSync(path)) return readProfileFile(path, `${PACKAGE_PROFILE} of ${origin}`);
  throw new VrdxError('INVALID_PROFILE', `${origin} is not a profile package: it has no ${PACKAGE_PROFILE}.`);
}

/** Unpacks the profile alone. None of the package's code runs. */
function readTarball(file: string, origin: string): Promise<Profile> {
  return inTemporaryFolder(async (cwd) => {
    let oversized = false;
    const filter = (path: string, entry: { size: number; type?: string }): boolean => {
      if (path !== `package/${PACKAGE_PROFILE}` || entry.type !== 'File') return false;
      oversized ||= entry.size > MAX_PROFILE_BYTES;
      return !oversized;
    };
    await extract({ file, cwd, strip: 1, strict: true, filter }).catch((cause) => {
      throw new VrdxError('INVALID_PROFILE', `${origin} cannot be unpacked: ${cause.message}.`, { cause });
    });
    if (oversized)
      throw new VrdxError('INVALID_PROFILE', `${origin} holds a profile over the limit of 1 MB.`);
    return readPackageFolder(cwd, origin);
  });
}

async function read(source: string, { registry }: Options): Promise<Profile> {
  const found = statSync(source, { throwIfNoEntry: false });
  if (found?.isDirectory()) return readPackageFolder(source, source);
  if (found && /\.(tgz|tar\.gz)$/i.test(source)) return readTarball(source, source);
  // A mistyped file name must not be looked up in a registry.
  const spec = found || /\.json$/i.test(source) ? undefined : parsePackage(source);
  if (!spec) return readProfileFile(source);

  const installed = !registry && !spec.pinned && find.dir(join('node_modules', spec.name));
  if (installed) return readPackageFolder(installed, source);
  return inTemporaryFolder(async (folder) => {
    await npm(
      ['pack', source, `--pack-destination=${folder}`, ...registryFlags(spec, registry)],
      `There is no file ${source}, and npm could not fetch a package of that name.`,
    );
    return readTarball(join(folder, (await readdir(folder))[0]), source);
  });
}

export async function importFrom(source: string, options: Options): Promise<void> {
  const profile = await read(source, options);
  checkTunings(profile, source);
  readStoreAloud();
  const saved = await withStoreLocked(() => storeProfile(profile));
  const { device } = profile;
  noticeIfStale(profile);
  if (options.json) printJson({ ...saved, device });
  else
    print(`Imported the profile for ${profileDevice(device)} (${device.backend}).\n${describeSaved(saved)}`);
}
