import type { Backend } from '@vrdx/core';
import { copyBandwidth, describeKind } from '@vrdx/tuner/measure';
import { checkWritable, writeAtomically } from '../../atomic.js';
import { type DeviceOptions, withBackend } from '../../device.js';
import { UsageError } from '../../exit.js';
import type { ReadOptions } from '../../files/types.js';
import { formatCount, type JsonOptions, notice, print, printJson } from '../../output.js';
import { startProgress } from '../../progress.js';
import { type BenchReport, type BenchResult, timeBaselines, timeOnDevice } from './measure.js';
import { formatReport } from './text.js';
import { kindsOf, ownWorkloads, type Planned, type WorkloadOptions, workloadsOf } from './workloads.js';

export interface BenchOptions extends DeviceOptions, JsonOptions, WorkloadOptions, ReadOptions {
  readonly keys?: string;
  readonly stages?: boolean;
  readonly baselines: boolean;
  readonly html?: string;
}

async function measureAll(
  workloads: readonly Planned[],
  options: BenchOptions,
  backend?: Backend,
): Promise<BenchReport> {
  const stages = Boolean(options.stages || options.html);
  const results: BenchResult[] = [];
  const progress = startProgress('bench');
  try {
    const bandwidth = backend && (await copyBandwidth(backend));
    for (const [i, { spec, load }] of workloads.entries()) {
      progress.update(i / workloads.length, `${formatCount(spec.count)} ${describeKind(spec)}`);
      const data = load();
      results.push({
        ...spec,
        ...(backend && (await timeOnDevice(backend, data, { copyBandwidth: bandwidth as number, stages }))),
        ...(options.baselines && (await timeBaselines(data))),
      });
    }
    return { device: backend?.info, copyBandwidth: bandwidth, results };
  } finally {
    progress.stop();
  }
}

/** Gives the workloads, once the device is known. */
async function plan(options: BenchOptions): Promise<(backend?: Backend) => Planned[]> {
  if (options.keys !== undefined) {
    const own = await (await import('./own-keys.js')).readOwnKeys(options.keys, options);
    return (backend) => ownWorkloads(own, options, backend);
  }
  const kinds = kindsOf(options);
  const unsuited = options.distributions?.filter(
    (name) => !kinds.some(({ distribution }) => distribution === name),
  );
  if (unsuited?.length)
    notice(`Left out, because no ${options.types?.join(' or ')} keys have them: ${unsuited.join(', ')}.`);
  return (backend) => workloadsOf(kinds, options.sizes, backend);
}

export async function bench(options: BenchOptions): Promise<void> {
  const onCpu = options.backend === 'cpu';
  if (onCpu && (options.stages || !options.baselines)) {
    throw new UsageError(
      '--backend cpu times the baselines alone, so it takes no --stages and no --no-baselines.',
    );
  }
  // A mistyped folder should not be found after minutes of measuring.
  if (options.html !== undefined) await checkWritable(options.html);

  const workloadsOn = await plan(options);
  const report = await (onCpu
    ? measureAll(workloadsOn(), options)
    : withBackend(options, (backend) => measureAll(workloadsOn(backend), options, backend)));
  if (options.json) printJson(report);
  else print(formatReport(report, Boolean(options.stages)));
  if (options.stages && !report.device?.timestamps)
    notice('The device has no timestamps, so stages have no times.');

  if (!options.html) return;
  const [{ renderPage }, { storedSearches }] = await Promise.all([
    import('./page.js'),
    import('@vrdx/profiles/store'),
  ]);
  await writeAtomically(
    options.html,
    renderPage(report, report.device ? storedSearches(report.device.identity) : []),
  );
  notice(`Wrote ${options.html}`);
}
