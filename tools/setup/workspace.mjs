// Installs the workspace's dependencies with the pinned pnpm, which the user need not have.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { notice, run, SetupError } from './process.mjs';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** The package.json of a folder of the checkout. */
export function readManifest(folder = '.') {
  return JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
}

/**
 * Runs pnpm in the checkout and resolves to its exit code. Its output goes to stderr, because
 * stdout belongs to the command that the user asked for.
 *
 * @param {string[]} args
 * @param {{ env?: Record<string, string>, quiet?: boolean }} [options] `quiet` keeps only pnpm's own stderr.
 */
export function pnpm(args, { env, quiet } = {}) {
  const { packageManager } = readManifest();
  const npx = [...npm(), 'exec', '--yes', '--prefer-offline', '--loglevel=warn', '--global=false'];
  return run([...npx, '--', packageManager, ...args], {
    cwd: root,
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1', ...env },
    stdio: ['ignore', quiet ? 'ignore' : 2, 2],
  });
}

export async function install() {
  const modules = join(root, 'node_modules');
  // Left by `npm install`, which knows the root package alone.
  if (!existsSync(join(modules, '.pnpm'))) rmSync(modules, { recursive: true, force: true });
  notice('Installing the dependencies');
  const flags = [
    '--frozen-lockfile',
    '--prod=false',
    '--loglevel=warn',
    '--config.confirm-modules-purge=false',
  ];
  if ((await pnpm(['install', ...flags])) !== 0) throw new SetupError('Installing the dependencies failed.');
}

/** On Windows `npm` is a batch file, which cannot be started without a shell. */
function npm() {
  if (process.platform !== 'win32') return ['npm'];
  return [process.execPath, join(dirname(process.execPath), 'node_modules/npm/bin/npm-cli.js')];
}
