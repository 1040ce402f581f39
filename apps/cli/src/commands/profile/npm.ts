import { rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { VrdxError } from '@vrdx/core';
import spawn, { type SubprocessError } from 'nano-spawn';
import npa from 'npm-package-arg';
import { onExit } from 'signal-exit';

/** The file of a profile package that holds the profile. */
export const PACKAGE_PROFILE = 'profile.json';

export interface PackageSpec {
  readonly name: string;
  readonly scope?: string;
  /** A version, range or tag was given. */
  readonly pinned: boolean;
}

/** Accepts what a registry serves, and no path, URL or git address. */
export function parsePackage(text: string): PackageSpec | undefined {
  try {
    const { name, scope, type } = npa(text);
    if (!name || name.startsWith('-') || !['version', 'range', 'tag'].includes(type)) return;
    return { name, scope: scope ?? undefined, pinned: text !== name };
  } catch {
    return;
  }
}

/** A scope's own registry setting would win over `--registry`. */
export function registryFlags({ scope }: PackageSpec, registry: string | undefined): string[] {
  return registry ? [`--registry=${registry}`, ...(scope ? [`--${scope}:registry=${registry}`] : [])] : [];
}

/** Runs the user's npm where they stand, so that their registries and logins apply. `failure` starts the error. */
export async function npm(args: readonly string[], failure: string, interactive = false): Promise<string> {
  const fixed = ['--workspaces=false', '--ignore-scripts', '--loglevel=error', '--no-update-notifier'];
  try {
    // npm asks for a one-time password only when it has the terminal.
    const stdio = interactive
      ? (['inherit', 'inherit', 'pipe'] as const)
      : (['ignore', 'pipe', 'pipe'] as const);
    return (await spawn('npm', [...args, ...fixed], { stdio })).stdout;
  } catch (cause) {
    const { stderr, exitCode } = cause as SubprocessError;
    const reason = stderr || (exitCode ? `npm ended with code ${exitCode}.` : 'npm did not run; install it.');
    throw new VrdxError('INVALID_PROFILE', `${failure}\n${reason.replace(/^/gm, '  ')}`, { cause });
  }
}

export async function registryOf(spec: PackageSpec, chosen: string | undefined): Promise<string> {
  if (chosen) return chosen;
  const setting = (key: string) =>
    npm(['config', 'get', key], "Cannot read npm's settings; give --registry.");
  const scoped = spec.scope ? await setting(`${spec.scope}:registry`) : '';
  return URL.canParse(scoped) ? scoped : setting('registry');
}

export async function inTemporaryFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'vrdx-profile-'));
  const discard = (): void => rmSync(folder, { recursive: true, force: true });
  const forget = onExit(discard);
  try {
    return await work(folder);
  } finally {
    discard();
    forget();
  }
}
