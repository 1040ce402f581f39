import { type Command, InvalidArgumentError } from 'commander';
import { addDeviceOptions } from '../../device.js';
import { jsonOption } from '../../output.js';

const NAME = "a name from `vrdx profile list`, or part of one (default: the chosen device's profile)";
const NAME_OR_FILE = `a profile file, or ${NAME}`;
const REGISTRY = "the npm registry (default: npm's own setting)";

function parseRegistry(text: string): string {
  if (URL.canParse(text) && /^https?:\/\//i.test(text)) return new URL(text).href;
  throw new InvalidArgumentError('Use a URL that starts with https:// or http://.');
}

export function addProfileCommand(program: Command): void {
  const manage = () => import('./manage.js');
  const profile = program
    .command('profile')
    .summary('list, show and share tuning profiles')
    .description('Manage the profiles that `vrdx autotune` stores, and share them.');

  profile
    .command('list')
    .description('List the stored and the published profiles.')
    .addOption(jsonOption())
    .action(async (options) => (await manage()).list(options));

  addDeviceOptions(profile.command('show'))
    .description("Show a profile's tunings and the evidence for them.")
    .argument('[profile]', NAME_OR_FILE)
    .addOption(jsonOption())
    .action(async (name, options) => (await manage()).show(name, options));

  addDeviceOptions(profile.command('export'))
    .description('Write a profile to a file.')
    .argument('<file>', 'where to write, or - for standard output')
    .argument('[profile]', NAME)
    .addOption(jsonOption())
    .action(async (file, name, options) => (await manage()).exportTo(file, name, options));

  profile
    .command('import')
    .description('Check a profile, and store it for the device that it names.')
    .argument('<source>', "a profile file, or a profile package's name, folder or .tgz")
    .option('--registry <url>', `for a package that is not installed: ${REGISTRY}`, parseRegistry)
    .addOption(jsonOption())
    .action(async (source, options) => (await import('./import.js')).importFrom(source, options));

  addDeviceOptions(profile.command('remove'))
    .description('Delete a stored profile, or a file of the store that cannot be read.')
    .argument('[profile]', NAME)
    .addOption(jsonOption())
    .action(async (name, options) => (await manage()).remove(name, options));

  const publish = profile
    .command('publish')
    .summary('Share a profile as an npm package, or add it to a vrdx checkout.')
    .description(
      'With --name, publish the profile as a small npm package. ' +
        'Without it, in a vrdx checkout, add the profile to @vrdx/profiles with a changeset.',
    )
    .argument('[profile]', NAME_OR_FILE)
    .option('--name <package>', 'the name of the npm package, such as @you/vrdx-profile-rtx-4090')
    .option('--package-version <version>', 'its version (default: 1.0.0)')
    .option('--registry <url>', REGISTRY, parseRegistry)
    .option('--dry-run', 'say what would be done, and change nothing')
    .option('-y, --yes', 'publish without asking');
  addDeviceOptions(publish)
    .addOption(jsonOption())
    .action(async (name, options) => (await import('./publish.js')).publish(name, options));
}
