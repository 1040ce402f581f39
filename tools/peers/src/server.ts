// A peer's program that stays alive between requests, because starting CUDA takes longer than a measurement.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { summarize, type Timing } from '@vrdx/tuner/measure';

/** `device` names the GPU and the peer's version. */
export interface CudaTiming {
  readonly device: string;
  readonly timing: Timing;
}

export interface Server {
  /** Starts the program ahead of its use. It serves until it fails or is closed. */
  open(): void;
  /** Sends a line and then the arrays' bytes. One call at a time. */
  ask(line: string, ...arrays: ArrayBufferView[]): Promise<CudaTiming>;
  close(): void;
}

function start(program: string, args: readonly string[], remedy: string) {
  const child = spawn(program, args);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  // A program that stops reading says why on stderr.
  child.stdin.on('error', () => {});
  const failure = Promise.all([text(child.stderr), once(child, 'close')]).then(
    ([message, [code, signal]]) =>
      new Error(message.trim() || `${program} ended with ${signal ?? `code ${code}`}.`),
    (error) =>
      error.code === 'ENOENT'
        ? Object.assign(error, { message: `${program} is not on PATH: ${remedy}.` })
        : error,
  );
  return { input: child.stdin, lines, failure };
}

export function serverOf(program: string, args: readonly string[], remedy: string): Server {
  let running: ReturnType<typeof start> | undefined;
  const open = () => {
    running ??= start(program, args, remedy);
    return running;
  };
  const close = (): void => {
    running?.input.end();
    running = undefined;
  };
  return {
    open,
    close,
    async ask(line, ...arrays) {
      const { input, lines, failure } = open();
      input.write(`${line}\n`);
      for (const array of arrays)
        input.write(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
      const { value } = await lines.next();
      if (!value) {
        close();
        throw await failure;
      }
      const { device, samples } = JSON.parse(value);
      return { device, timing: summarize(samples, 'timestamps') };
    },
  };
}
