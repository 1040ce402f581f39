import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { type HostData, summarize, type Timing } from '@vrdx/tuner/measure';

export interface CubRun {
  /** The GPU's name and CUB's version. */
  readonly device: string;
  /** Times the sort once, verifies it, and ends the program. The GPU must be idle. */
  measure(): Promise<Timing>;
  destroy(): void;
}

/** Starts cub/sort.cu, built as `vrdx-cub` on PATH, and waits until it has the keys and has left the GPU idle. */
export async function prepareCub({ spec, input }: HostData): Promise<CubRun> {
  const child = spawn('vrdx-cub', [spec.keyType, `${spec.count}`, spec.values === 'none' ? 'keys' : 'pairs']);
  await once(child, 'spawn').catch((cause) => {
    throw new Error('vrdx-cub is not on PATH: pack the kit where nvcc is installed.', { cause });
  });
  const complaint = text(child.stderr);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const answer = async <T>(): Promise<T> => {
    const line = await lines.next();
    if (line.done) throw new Error((await complaint).trim() || 'vrdx-cub ended with no answer.');
    return JSON.parse(line.value);
  };

  // A program that stops reading says why on stderr.
  child.stdin.on('error', () => {});
  child.stdin.write(new Uint8Array(input.keys.buffer, input.keys.byteOffset, input.keys.byteLength));
  const { device } = await answer<{ device: string }>();
  return {
    device,
    async measure() {
      child.stdin.end('\n');
      return summarize((await answer<{ samples: number[] }>()).samples, 'timestamps');
    },
    destroy: () => child.stdin.end(),
  };
}
