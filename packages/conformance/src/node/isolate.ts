import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { DeviceInfo } from '@vrdx/core';
import type { CaseResult } from '../run.js';
import type { Assignment, Message } from './worker.js';

export interface Supervision {
  /** Added to the worker's environment. */
  readonly env?: Record<string, string>;
  /** Seconds after which a case counts as hung. */
  readonly timeout: number;
  onResult(result: CaseResult): void;
}

export interface WorkerReport {
  readonly device: DeviceInfo;
  /** What went wrong outside the cases: output on stdout, where validation reports, or an unclean exit. */
  readonly complaints: readonly string[];
}

/** Runs cases in a process of their own. A crash or a hang fails one case, and a new process runs the rest. */
export async function runIsolated(
  { setup, names }: Assignment,
  supervision: Supervision,
): Promise<WorkerReport> {
  const worker = fork(new URL('./worker.js', import.meta.url), {
    env: { ...process.env, ...supervision.env },
    execArgv: ['--expose-gc'],
    silent: true,
  });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    worker[stream]?.on('data', (chunk) => {
      output[stream] = (output[stream] + chunk).slice(0, 4000);
    });
  }
  const watchdog = setTimeout(() => worker.kill('SIGKILL'), supervision.timeout * 1000);
  let left = new Set<string>();
  let device: DeviceInfo | undefined;
  worker.on('message', (message: Message) => {
    watchdog.refresh();
    if ('device' in message) {
      device = message.device;
      left = new Set(message.names);
    } else {
      left.delete(message.result.name);
      supervision.onResult(message.result);
    }
  });
  worker.send({ setup, names });
  const [code, signal] = await once(worker, 'close');
  clearTimeout(watchdog);

  const ending = worker.killed
    ? `hung for ${supervision.timeout} s`
    : `ended with ${signal ?? `code ${code}`}`;
  const death = `The process ${ending}.\n${output.stderr}`.trim();
  if (!device) throw new Error(`No ${setup.backend} device opened. ${death}`);
  const complaints = output.stdout ? [`The process printed:\n${output.stdout}`] : [];
  const [fatal, ...rest] = left;
  if (fatal === undefined) return { device, complaints: code === 0 ? complaints : [...complaints, death] };

  supervision.onResult({ name: fatal, milliseconds: 0, error: death });
  if (rest.length) complaints.push(...(await runIsolated({ setup, names: rest }, supervision)).complaints);
  return { device, complaints };
}
