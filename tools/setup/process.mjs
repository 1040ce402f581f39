import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { constants } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A failure whose message tells the user what to do, so that no stack trace is needed. */
export class SetupError extends Error {}

/** @param {string} message */
export function notice(message) {
  process.stderr.write(`${message}\n`);
}

/**
 * The full path of a program on PATH, or undefined.
 *
 * @param {string} name
 */
export function findProgram(name, env = process.env) {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  return (env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, file))
    .find((path) => existsSync(path));
}

/**
 * A search path such as PATH, with `folders` put first.
 *
 * @param {string[]} folders
 * @param {string | undefined} path
 */
export function prependPath(folders, path) {
  return [...new Set([...folders, ...(path ?? '').split(delimiter)])].filter(Boolean).join(delimiter);
}

/**
 * Runs a program and returns its stdout. Its output is shown only if it fails.
 *
 * @param {string[]} command
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function capture([program, ...args], options) {
  const result = spawnSync(program, args, { maxBuffer: 2 ** 28, ...options, encoding: 'utf8' });
  if (result.status === 0) return result.stdout;
  const output = result.error?.message ?? `${result.stdout}${result.stderr}`.trim();
  throw new SetupError(`${[program, ...args].join(' ')} failed:\n${output}`);
}

/**
 * Runs a program on this terminal and returns its exit code as a shell would.
 *
 * @param {string[]} command
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run([program, ...args], options) {
  const { error, signal, status } = spawnSync(program, args, { stdio: 'inherit', ...options });
  if (error) throw new SetupError(`Cannot run ${program}: ${error.message}`);
  return signal ? 128 + constants.signals[signal] : (status ?? 1);
}

/**
 * Calls `main` if the module at `url` is the script that Node was started with.
 *
 * @param {string} url
 * @param {(args: string[]) => number | undefined | Promise<number | undefined>} main
 */
export async function runScript(url, main) {
  const script = process.argv[1];
  if (!script || !existsSync(script) || realpathSync(script) !== fileURLToPath(url)) return;
  try {
    process.exitCode = await main(process.argv.slice(2));
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    notice(error.message);
    process.exitCode = 1;
  }
}
