import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Profile } from '@vrdx/core';
import { writeAtomically } from '../../atomic.js';
import type { DeviceOptions } from '../../device.js';
import { EXIT_FAILURE, UsageError } from '../../exit.js';
import { type JsonOptions, notice, print, printJson } from '../../output.js';
import { checkTunings } from '../../profiles/check.js';
import { profileDevice } from '../../profiles/describe.js';
import { makeFolder } from '../../profiles/folder.js';
import { noticeIfStale, readStoreAloud } from '../../profiles/store.js';
import { checkoutFiles, findCheckout } from './checkout.js';
import { inTemporaryFolder, npm, type PackageSpec, parsePackage, registryFlags, registryOf } from './npm.js';
import { packageFiles } from './package.js';
import { entriesOf, select } from './select.js';

interface Options extends DeviceOptions, JsonOptions {
  readonly name?: string;
  readonly packageVersion?: string;
  readonly registry?: string;
  readonly dryRun?: boolean;
  readonly yes?: boolean;
}

async function writeFiles(root: string, files: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(files)) {
    await makeFolder(dirname(join(root, name)));
    await writeAtomically(join(root, name), text);
  }
}

async function publishable(wanted: string | undefined, options: Options): Promise<Profile> {
  const { path, profile } = await select(entriesOf(readStoreAloud(), 'stored'), wanted, options);
  checkTunings(profile, path);
  noticeIfStale(profile);
  return profile;
}

async function addToCheckout(
  root: string,
  profile: Profile,
  { dryRun = false, json }: Options,
): Promise<void> {
  const files = checkoutFiles(profile);
  if (!dryRun) await writeFiles(root, files);
  if (json) return printJson({ target: 'checkout', root, files: Object.keys(files), dryRun });
  print([`${dryRun ? 'Would write' : 'Wrote'} in ${root}:`, ...Object.keys(files)].join('\n  '));
  if (!dryRun) print('Commit both files, and open a pull request.');
}

/** The end of the input is a no. */
async function confirm(question: string): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, terminal: false });
  process.stderr.write(`${question} [y/N] `);
  const { value = '' } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (!process.stdin.isTTY) notice('');
  return /^y(es)?$/i.test(value.trim());
}

function packageOf({ name = '', packageVersion = '1.0.0' }: Options): PackageSpec & { version: string } {
  const spec = parsePackage(name);
  if (spec?.name !== name || /[^a-z0-9@/._-]/.test(name) || name.length > 214) {
    throw new UsageError(
      `"${name}" is not a name for an npm package; use lower case, digits and -, as in @you/vrdx-profile-rtx-4090.`,
    );
  }
  if (!/^\d+\.\d+\.\d+$/.test(packageVersion)) {
    throw new UsageError(`"${packageVersion}" is not a package version; use three numbers, as in 1.0.1.`);
  }
  return { ...spec, version: packageVersion };
}

async function publishPackage(wanted: string | undefined, options: Options): Promise<void> {
  const { dryRun = false, yes, json } = options;
  const spec = packageOf(options);
  const { name, version } = spec;
  const profile = await publishable(wanted, options);
  const registry = await registryOf(spec, options.registry);
  const files = packageFiles(profile, name, version);
  const what = `${name}@${version}, the profile for ${profileDevice(profile.device)} (${profile.device.backend}), to ${registry}`;

  if (!dryRun) {
    if (!yes && !(await confirm(`Publish ${what}, for anyone to read?`))) {
      notice('Nothing was published. --yes publishes without asking.');
      process.exitCode = EXIT_FAILURE;
      return;
    }
    await inTemporaryFolder(async (folder) => {
      await writeFiles(folder, files);
      await npm(
        ['publish', folder, '--access=public', ...registryFlags(spec, registry)],
        `${name}@${version} was not published. It needs \`npm login\`, and a --package-version that is new.`,
        !json && process.stdin.isTTY,
      );
    });
  }
  if (json) printJson({ target: 'npm', name, version, registry, files: Object.keys(files), dryRun });
  else if (dryRun) print([`Would publish ${what}, with:`, ...Object.keys(files)].join('\n  '));
  else print(`Published ${what}\nOthers get it with: vrdx profile import ${name}`);
}

export async function publish(wanted: string | undefined, options: Options): Promise<void> {
  if (options.name !== undefined) return publishPackage(wanted, options);
  const root = options.registry || options.packageVersion ? undefined : findCheckout();
  if (!root) {
    throw new UsageError(
      'An npm package needs a name: give --name, as in --name @you/vrdx-profile-rtx-4090. Only adding the profile to a vrdx checkout needs none.',
    );
  }
  return addToCheckout(root, await publishable(wanted, options), options);
}
