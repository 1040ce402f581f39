import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { summarize, timeOf } from '@vrdx/tuner/measure';
import type { DeviceName } from '../devices.js';
import { attempt, type Result } from '../result.js';
import type { QuickStart } from './quick-start-process.js';
import type { StartUp } from './start-up-process.js';
import type { RendererSpec } from './workloads.js';

const PROCESSES = 3;
const SUBJECTS = [
  'first sorter',
  'second sorter',
  'larger sorter',
  'encode',
  'quick start',
  'full speed',
] as const;

/** The drivers keep no compiled code, vrdx's own cache is empty, and Node has its usual threads. */
async function startCold<Times>(file: string, device: DeviceName, count: number): Promise<Times> {
  const script = fileURLToPath(new URL(file, import.meta.url));
  const VRDX_HOME = await mkdtemp(join(tmpdir(), 'vrdx-kit-'));
  const cold = {
    __GL_SHADER_DISK_CACHE: '0',
    MESA_SHADER_CACHE_DISABLE: 'true',
    UV_THREADPOOL_SIZE: undefined,
  };
  try {
    const env = { ...process.env, ...cold, VRDX_HOME };
    const { stdout } = await promisify(execFile)(process.execPath, [script, device, `${count}`], { env });
    return JSON.parse(stdout);
  } finally {
    await rm(VRDX_HOME, { recursive: true });
  }
}

async function timeOn(device: DeviceName, count: number): Promise<Result[]> {
  const runs: (StartUp & QuickStart)[] = [];
  while (runs.length < PROCESSES) {
    runs.push({
      ...(await startCold<StartUp>('./start-up-process.js', device, count)),
      ...(await startCold<QuickStart>('./quick-start-process.js', device, count)),
    });
  }
  const { phases, kernels } = runs.sort((a, b) => a['first sorter'] - b['first sorter'])[PROCESSES >> 1];
  const note = kernels.map(([name, from, to]) => `${name} ${Math.round(from)}–${Math.round(to)}`).join(', ');
  return SUBJECTS.map((subject) => {
    const times = runs.map((run) => run[subject]);
    const parts = subject === 'first sorter' && { stages: phases, note };
    return { device, subject, ...timeOf(summarize(times, 'wall-clock')), ...parts };
  });
}

export async function runStartUp({ count }: RendererSpec): Promise<Result[]> {
  const results: Result[] = [];
  for (const device of ['vulkan', 'webgpu'] as const) {
    results.push(...(await attempt(device, 'all', () => timeOn(device, count))));
  }
  return results;
}
