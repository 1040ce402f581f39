// Runs the jobs that `compare` sends, in a process of their own, which a driver may crash or hang.
import { openCub, openPyTorch } from '@vrdx/peers';
import { copyBandwidth } from '@vrdx/tuner/measure';
import { compileAhead, runContest } from './contest.js';
import { backendNamed, type DeviceName } from './devices.js';
import { runHostArrays } from './host-arrays.js';
import { runHuge } from './huge.js';
import { runOperation } from './operations.js';
import { prepareRenderer, runRenderer } from './renderer/index.js';
import type { Report } from './report.js';
import { attempt, type Result } from './result.js';
import { prepareRows, runRows } from './rows.js';
import { isRowJob, type Job, type SortJob } from './sections.js';

/** The first request names every job to come. */
export type Request = { readonly prepare: readonly Job[] } | { readonly run: Job; readonly next?: Job };

const DEVICES: readonly DeviceName[] = ['vulkan', 'webgpu'];

async function prepare(jobs: readonly Job[]): Promise<Report['devices']> {
  const devices: Report['devices'] = {};
  if (jobs.some((job) => 'operation' in job || 'task' in job || job.cub)) openCub();
  if (jobs.some(isRowJob)) openPyTorch();
  await prepareRows(jobs.filter(isRowJob));
  for (const name of DEVICES) {
    // Each job reports why its device did not open.
    const backend = await backendNamed(name).catch(() => undefined);
    if (backend) devices[name] = { ...backend.info, copyBandwidth: await copyBandwidth(backend) };
  }
  await prepareRenderer(jobs.filter((job) => job.section === 'renderer'));
  // Each job waits only for its own kernels.
  void compileAhead(jobs.filter((job): job is SortJob => !('operation' in job || 'task' in job)));
  return devices;
}

function run(job: Job, next?: Job): Promise<Result[]> {
  if (job.section === 'operations') return runOperation(job);
  if (isRowJob(job)) return runRows(job);
  if (job.section === 'renderer') return runRenderer(job);
  if (job.section === 'host') return runHostArrays(job);
  if (job.section === 'huge') return attempt('vulkan', 'shipped', async () => [await runHuge('vulkan', job)]);
  // Only a section's own jobs are sure to be contests too.
  return runContest(job, next?.section === job.section ? next : undefined);
}

process.on('message', async (request: Request) => {
  process.send?.(await ('run' in request ? run(request.run, request.next) : prepare(request.prepare)));
});
process.on('disconnect', () => process.exit());
