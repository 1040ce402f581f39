import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll } from 'vitest';
import { readManifest, root } from '../../setup/workspace.mjs';

export const publicPackages = ['packages', 'apps']
  .flatMap((parent) => readdirSync(join(root, parent)).map((name) => readManifest(join(parent, name))))
  .filter((manifest) => !manifest.private);

/** A folder outside the checkout that lasts as long as the test file. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'vrdx-pack-'));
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
