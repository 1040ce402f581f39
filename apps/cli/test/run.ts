import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const BIN = fileURLToPath(new URL('../bin/vrdx.js', import.meta.url));

interface RunOptions {
  env?: Record<string, string>;
  cwd?: string;
  input?: string | Uint8Array;
}

/** An empty folder that lasts as long as the current test. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'vrdx-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts the built command, away from the developer's own stored profiles. */
export function start(args: string[], { env, cwd }: RunOptions = {}) {
  return spawn(process.execPath, [BIN, ...args], {
    cwd,
    env: { ...process.env, VRDX_HOME: env?.VRDX_HOME ?? scratch(), ...env },
  });
}

/** Runs the built command to its end. */
export async function vrdx(args: string[], options: RunOptions = {}) {
  const child = start(args, options);
  child.stdin.end(options.input);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { code, stdout, stderr };
}
