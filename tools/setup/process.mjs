import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { constants } from 'node:os';
import { delimiter, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A failure whose message tells the user what to do, so that no stack trace is needed. */
export class SetupError extends Error {}

/**
 * Returns the SetupError that `step` throws, for callers that have another way to go on.
 *
 * @template T
 * @param {() => T} step
 * @returns {T | SetupError}
 */
export function attempt(step) {
  try {
    return step();
  } catch (error) {
    if (error instanceof SetupError) return error;
    throw error;
  }
}

/** @param {string} message */
export function notice(message) {
  process.stderr.write(`${message}\n`);
}

/**
 * The full path of a program on PATH, or undefined.
 *
 * @param {string} name
 */
export function findProgram(name) {
  const file = process.platform === 'win32' && !name.endsWith('.exe') ? `${name}.exe` : name;
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => resolve(folder, file))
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
 * One word for this platform's shells. Double quotes are the only ones that cmd and PowerShell share.
 *
 * @param {string} text
 */
export function quote(text) {
  return process.platform === 'win32' ? `"${text}"` : `'${text.replaceAll("'", `'\\''`)}'`;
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
 * Runs a program on this terminal and resolves to its exit code, as a shell would give it.
 *
 * @param {string[]} command
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export async function run([program, ...args], options) {
  const child = spawn(program, args, { stdio: 'inherit', ...options });
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => {
    // A terminal sends Ctrl-C to the child itself.
    if (signal !== 'SIGINT' || !process.stdin.isTTY) child.kill(signal);
  };
  process.on('SIGINT', forward).on('SIGTERM', forward);
  try {
    const [status, signal] = await once(child, 'close');
    return status ?? 128 + constants.signals[/** @type {NodeJS.Signals} */ (signal)];
  } catch (error) {
    throw new SetupError(`Cannot run ${program}: ${/** @type {Error} */ (error).message}`);
  } finally {
    process.off('SIGINT', forward).off('SIGTERM', forward);
  }
}

/** npm only warns of `engines`, and the build's tools fail late and obscurely on an older Node. */
function checkNode() {
  const { engines } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  const [major, minor] = process.versions.node.split('.').map(Number);
  const supported = [...engines.node.matchAll(/(\^|>=)(\d+)\.(\d+)/g)].some(([, kind, first, second]) =>
    major === Number(first) ? minor >= Number(second) : kind === '>=' && major > Number(first),
  );
  if (!supported) {
    throw new SetupError(
      `vrdx needs Node ${engines.node}, and this is ${process.versions.node}. Install a newer Node.`,
    );
  }
}

/**
 * Calls `main` if the module at `url` is the script that Node was started with.
 *
 * @param {string} url
 * @param {(args: string[]) => number | void | Promise<number | void>} main
 */
export async function runScript(url, main) {
  const script = process.argv[1];
  if (!script || !existsSync(script) || realpathSync(script) !== fileURLToPath(url)) return;
  try {
    checkNode();
    process.exitCode = (await main(process.argv.slice(2))) ?? 0;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    notice(error.message);
    process.exitCode = 1;
  }
}
