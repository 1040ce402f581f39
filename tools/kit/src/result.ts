import type { TuningSource, VrdxError, VrdxErrorCode } from '@vrdx/core';
import type { StageTime, Timing } from '@vrdx/tuner/measure';
import type { DeviceName } from './devices.js';

/** One subject's verified time on a workload, or why it has none. */
export interface Result {
  readonly device: DeviceName | 'cuda' | 'cpu' | 'process';
  /** A tuning's name, a peer's, or `all` for a failure that took every subject. */
  readonly subject: string;
  readonly error?: string;
  readonly code?: VrdxErrorCode;
  /** The median. */
  readonly ms?: number;
  readonly spread?: number;
  readonly timer?: Timing['timer'];
  readonly tuning?: object;
  readonly tuningSource?: TuningSource;
  readonly scratchBytes?: number;
  /** Their number, where the workload has offsets. */
  readonly segments?: number;
  readonly stages?: readonly StageTime[];
  /** What the GPU decided, or a peer's version. */
  readonly note?: string;
}

/** The results of `work`, or one that holds its failure. */
export async function attempt(
  device: Result['device'],
  subject: string,
  work: () => Promise<Result[]>,
): Promise<Result[]> {
  try {
    return await work();
  } catch (error) {
    const { message, name, code } = error as VrdxError;
    return [{ device, subject, error: message, code: name === 'VrdxError' ? code : undefined }];
  }
}

/** A line for each result, with its share of CUB's time, and one for its stages. */
export function formatResults(results: readonly Result[]): string {
  const cub = results.find(({ subject }) => subject === 'cub')?.ms;
  const line = ({ device, subject, error, ms = 0, spread = 0, note = '', stages }: Result): string => {
    const name = `  ${device} ${subject}`.padEnd(28);
    if (error) return `${name} FAILED: ${error}`;
    const share = cub && subject !== 'cub' ? ` ${(ms / cub).toFixed(2)}x CUB` : '';
    const parts = stages?.map((time) => `${time.stage} ${Math.round(time.ms * 1000)}`).join(', ');
    const whole = `${name} ${ms.toFixed(4).padStart(9)} ms ±${(spread * 100).toFixed(1)}%${share} ${note}`;
    return whole.trimEnd() + (parts ? `\n      µs: ${parts}` : '');
  };
  return results.map(line).join('\n');
}
