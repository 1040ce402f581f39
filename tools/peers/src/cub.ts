import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import type { KeyType } from '@vrdx/core';
import { keyBytes } from '@vrdx/core/internal';
import { summarize, type Timing } from '@vrdx/tuner/measure';

/** A sort of keys or of pairs, an exclusive sum, or a selection of the positions whose word is not 0. */
export type CubJob = 'keys' | 'pairs' | 'scan' | 'select';

interface Server {
  ask(line: string, bytes: Uint8Array): Promise<string>;
  close(): void;
}

let running: Server | undefined;

function start(): Server {
  const child = spawn('vrdx-cub');
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  // A program that stops reading says why on stderr.
  child.stdin.on('error', () => {});
  const failure = Promise.all([text(child.stderr), once(child, 'close')]).then(
    ([message, [code, signal]]) => message.trim() || `vrdx-cub ended with ${signal ?? `code ${code}`}.`,
    ({ code, message }) =>
      code === 'ENOENT' ? 'vrdx-cub is not on PATH: pack the kit where nvcc is installed.' : message,
  );
  const server: Server = {
    async ask(line, bytes) {
      child.stdin.write(`${line}\n`);
      child.stdin.write(bytes);
      const { value } = await lines.next();
      if (value) return value;
      server.close();
      throw new Error(await failure);
    },
    close() {
      running = undefined;
      child.stdin.end();
    },
  };
  return server;
}

/** Starts cub/main.cu, built as `vrdx-cub` on PATH, ahead of its use. It serves until it fails or is closed. */
export function openCub(): Server {
  running ??= start();
  return running;
}

export function closeCub(): void {
  running?.close();
}

/** `device` names the GPU and CUB's version. */
export interface CudaTiming {
  readonly device: string;
  readonly timing: Timing;
}

async function measureOnCuda(line: string, bytes: Uint8Array): Promise<CudaTiming> {
  const { device, samples } = JSON.parse(await openCub().ask(line, bytes));
  return { device, timing: summarize(samples, 'timestamps') };
}

/** One call at a time. */
export function measureCub(job: CubJob, type: KeyType, words: Int32Array | Uint32Array): Promise<CudaTiming> {
  const bytes = new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
  return measureOnCuda(`${job} ${type} ${bytes.length / keyBytes(type)}`, bytes);
}

/** `cudaMemcpyAsync` within the device. One call at a time. */
export function measureCudaCopy(bytes: number): Promise<CudaTiming> {
  return measureOnCuda(`copy u32 ${bytes / 4}`, new Uint8Array());
}
