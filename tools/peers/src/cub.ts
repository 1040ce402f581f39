import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { type HostData, summarize, type Timing } from '@vrdx/tuner/measure';

/** Runs cub/sort.cu, built as `vrdx-cub` on PATH. `device` names the GPU and CUB's version. */
export async function measureCub({ spec, input }: HostData): Promise<{ device: string; timing: Timing }> {
  const items = spec.values === 'none' ? 'keys' : 'pairs';
  const running = promisify(execFile)('vrdx-cub', [spec.keyType, `${spec.count}`, items]);
  // A program that stops reading says why on stderr.
  running.child.stdin
    ?.on('error', () => {})
    .end(new Uint8Array(input.keys.buffer, input.keys.byteOffset, input.keys.byteLength));
  const { stdout } = await running.catch((cause) => {
    const missing =
      cause.code === 'ENOENT' && 'vrdx-cub is not on PATH: pack the kit where nvcc is installed.';
    throw new Error(missing || cause.stderr?.trim() || cause.message, { cause });
  });
  const { device, samples } = JSON.parse(stdout);
  return { device, timing: summarize(samples, 'timestamps') };
}
