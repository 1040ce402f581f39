import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll } from 'vitest';
import { root } from '../workspace.mjs';

/** A folder outside the checkout that lasts as long as the test file. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'vrdx-tools-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a command as from a user's shell, which has none of the variables that `npm test` sets. */
export async function shell(cwd, [program, ...args], env = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !SET_BY_RUNNERS.test(name));
  return promisify(execFile)(program, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
}

const SET_BY_RUNNERS =
  /^(npm_(package|lifecycle|command|config_(loglevel|local_prefix))|INIT_CWD|NODE_(ENV|PATH))/;

/**
 * Makes `target` a git repository of the working tree, uncommitted changes included. Returns the
 * variables that spare it from building again what the checkout has just built.
 */
export async function copyCheckout(target) {
  const git = async (cwd, ...args) => (await shell(cwd, ['git', ...args])).stdout;
  const files = await git(root, 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter((file) => file && existsSync(join(root, file)))) {
    cpSync(join(root, file), join(target, file));
  }
  await git(target, 'init');
  await git(target, 'add', '.');
  const settings = ['user.name=test', 'user.email=test@localhost', 'commit.gpgsign=false'];
  await git(target, ...settings.flatMap((setting) => ['-c', setting]), 'commit', '--no-verify', '-m', 'Test');
  const gitFolder = await git(root, 'rev-parse', '--path-format=absolute', '--git-common-dir');
  return { TURBO_CACHE_DIR: join(gitFolder.trim(), '../.turbo/cache') };
}
