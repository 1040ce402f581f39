import { getSystemErrorMap } from 'node:util';
import { VrdxError } from '@vrdx/core';
import { CommanderError } from 'commander';
import { notice, stdout } from './output.js';

export const EXIT_FAILURE = 1;
const EXIT_USAGE = 2;

/** A command line that cannot be right whatever the files and devices hold. */
export class UsageError extends Error {}

/** An error of the operating system, such as a missing file or a full disk. */
function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && 'syscall' in error;
}

/** Words a system error as `Cannot read a.txt: permission denied.` Other errors pass unchanged. */
export function fileError(action: string, error: unknown): unknown {
  if (!isSystemError(error)) return error;
  const cause = getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
  return new VrdxError('INVALID_FILE', `Cannot ${action}: ${cause}.`, { cause: error });
}

/** Prints what ended a command and sets the exit code. Only a fault in vrdx itself shows a stack. */
export function reportFailure(error: unknown): void {
  if (error instanceof CommanderError) {
    // Commander has already printed its message, or the help that was asked for.
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
    return;
  }
  const expected = error instanceof UsageError || error instanceof VrdxError || isSystemError(error);
  notice(`error: ${expected ? error.message : error instanceof Error ? error.stack : String(error)}`);
  process.exitCode = error instanceof UsageError ? EXIT_USAGE : EXIT_FAILURE;
}

/** A reader that has seen enough, as in `vrdx … | head`, is no failure. */
export function endQuietlyOnClosedPipe(): void {
  stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') reportFailure(fileError('write to standard output', error));
    process.exit();
  });
  // Lost progress messages must not cost the result.
  process.stderr.on('error', () => {});
}
