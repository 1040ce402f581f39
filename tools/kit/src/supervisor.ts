import { fork } from 'node:child_process';
import { availableParallelism } from 'node:os';
import type { Request } from './job-process.js';
import type { AnyEntry, Report } from './report.js';
import { attempt, type Result } from './result.js';
import { type Job, workloadOf } from './sections.js';

export interface Listener {
  onDevices(devices: Report['devices']): void;
  onEntry(entry: AnyEntry): void;
}

interface JobProcess {
  /** Rejects if the process ends first, or is killed for taking too long. */
  ask<Answer>(request: Request): Promise<Answer>;
  stop(): void;
}

function startProcess(script: URL, timeoutSeconds: number): JobProcess {
  // Kernels compile on Node's pool, which has four threads unless told.
  const env = { UV_THREADPOOL_SIZE: `${Math.max(4, availableParallelism())}`, ...process.env };
  const child = fork(script, { env, stdio: ['ignore', 2, 2, 'ipc'] });
  const ended = new Promise<never>((_, reject) => {
    child.on('error', reject);
    child.on('exit', (code, signal) =>
      reject(new Error(`The process ended with ${signal ?? `code ${code}`}.`)),
    );
  });
  ended.catch(() => {});
  return {
    async ask<Answer>(request: Request) {
      let timer: NodeJS.Timeout | undefined;
      const answered = new Promise<Answer>((resolve, reject) => {
        timer = setTimeout(
          () => reject(new Error(`No answer in ${timeoutSeconds} s.`)),
          1000 * timeoutSeconds,
        );
        child.once('message', resolve).send(request);
      });
      return Promise.race([answered, ended]).finally(() => clearTimeout(timer));
    },
    stop: () => child.kill('SIGKILL'),
  };
}

/** Runs the jobs in order. After a crash, a hang or a lost device, the next job gets a new process. */
export async function superviseJobs(
  jobs: readonly Job[],
  timeoutSeconds: number,
  listener: Listener,
  script: URL = new URL('./job-process.js', import.meta.url),
): Promise<void> {
  let worker: JobProcess | undefined = startProcess(script, timeoutSeconds);
  try {
    listener.onDevices(await worker.ask({ prepare: jobs }));
  } catch {
    // Each job tries again in a new process, and reports its own failure.
    worker.stop();
    worker = undefined;
  }
  for (const [i, job] of jobs.entries()) {
    const start = performance.now();
    const current: JobProcess = worker ?? startProcess(script, timeoutSeconds);
    const results: Result[] = await attempt('process', 'all', () =>
      current.ask<Result[]>({ run: job, next: jobs[i + 1] }),
    );
    const spoilt: boolean = results.some(
      ({ device, code }) => device === 'process' || code === 'DEVICE_LOST',
    );
    if (spoilt) current.stop();
    worker = spoilt ? undefined : current;

    const seconds = Math.round(performance.now() - start) / 1000;
    listener.onEntry({ section: job.section, workload: workloadOf(job), results, seconds });
  }
  worker?.stop();
}
