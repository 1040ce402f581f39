import { writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { type CaseResult, caseNames, reportOf } from '../run.js';
import { runIsolated } from './isolate.js';
import type { Setup } from './setup.js';

const BACKENDS = ['webgpu', 'vulkan'] as const;

function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Use a positive integer.');
  return Number(text);
}

function size(text: string): [number, number] {
  const parts = text.split('x');
  if (parts.length !== 2) throw new InvalidArgumentError('Use invocations x keys, such as 64x5.');
  return [positiveInteger(parts[0]), positiveInteger(parts[1])];
}

function pattern(text: string): RegExp {
  try {
    return RegExp(text);
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

const flags = new Command('conformance')
  .description('Runs the conformance suite on the current driver.')
  .addOption(new Option('--backend <name>', 'run one backend, and not both').choices(BACKENDS))
  .option('--device <name>', "part of a device's name")
  .option('--filter <regexp>', 'run the cases whose area/variant/topic name matches', pattern)
  .option('--large', 'add the cases with 2^28 and 2^31 keys, which need 40 GiB of GPU memory')
  .option('--as-hardware', 'run the hardware cases on a software driver too')
  .option('--list', 'print the names of the cases and run none')
  .addOption(
    new Option('--subgroups <kind>', 'hide subgroups, report 4 to 32 lanes, or emulate a width').choices(
      'none range 4 8 16 32 64 128'.split(' '),
    ),
  )
  .option('--default-limits', 'open a WebGPU device with default limits and no subgroups')
  .option('--tile <shape>', 'workgroupSize x partitionDivision, such as 64x3', size)
  .option('--finish <shape>', 'finishWorkgroupSize x finishDivision, such as 64x5', size)
  .addOption(new Option('--ranking <name>', 'the ranking that must run').choices(['subgroup', 'barrier']))
  .addOption(new Option('--writes <kind>', 'how the scatter writes').choices(['striped', 'sectors']))
  .option('--seed <text>', 'use other inputs')
  .option('--jobs <count>', 'processes to share among the backends', positiveInteger, availableParallelism())
  .option('--timeout <seconds>', 'after which a case counts as hung', positiveInteger, 120)
  .option('--json <file>', 'write a list there, with a report for each backend')
  .option('--verbose', 'print every case, and not only failures')
  .parse()
  .opts();

/** Cases that need the same kernels stay together, so that no two processes compile them. */
function shards(names: readonly string[], count: number): string[][] {
  const groupOf = (name: string): string => {
    const [area, variant] = name.split('/');
    if (area === 'shapes') return name;
    return area === 'defaults' || area === 'hardware' ? `default ${variant}` : variant;
  };
  const groups = [...new Set(names.map(groupOf))];
  return Array.from({ length: Math.min(count, groups.length) }, (_, shard) =>
    names.filter((name) => groups.indexOf(groupOf(name)) % count === shard),
  );
}

function setupOf(backend: Setup['backend']): Setup {
  const { device, defaultLimits, asHardware, seed, tile, finish, ranking, writes } = flags;
  const shape = {
    ...(ranking && { ranking }),
    ...(writes && { writes }),
    ...(tile && { workgroupSize: tile[0], partitionDivision: tile[1] }),
    ...(finish && { finishWorkgroupSize: finish[0], finishDivision: finish[1] }),
  };
  const subgroups = Number(flags.subgroups) || flags.subgroups;
  return { backend, device, defaultLimits, subgroups, asHardware, seed, shape };
}

async function run(setup: Setup, names: readonly string[], jobs: number) {
  const results: CaseResult[] = [];
  const onResult = (result: CaseResult): void => {
    const { name, milliseconds, error } = result;
    const progress = `[${setup.backend} ${results.push(result)}]`;
    if (error !== undefined) console.error(`${progress} FAIL ${name}\n${error.replace(/^/gm, '    ')}`);
    else if (flags.verbose || results.length % 100 === 0) {
      console.error(`${progress} ok ${name} (${milliseconds} ms)`);
    }
  };
  // A large case is mostly the host's work on one core, so each has a process of its own.
  const large = names.filter((name) => name.startsWith('large/'));
  const others = names.filter((name) => !large.includes(name));
  const start = Date.now();
  const workers = await Promise.all(
    [...large.map((name) => [name]), ...shards(others, jobs)].map((shard) =>
      runIsolated({ setup, names: shard }, { timeout: flags.timeout, onResult }),
    ),
  );
  for (const error of new Set(workers.flatMap(({ complaints }) => complaints))) {
    onResult({ name: 'process', milliseconds: 0, error });
  }
  if (!results.length) throw new Error('The matching cases need a hardware GPU. See --as-hardware.');
  return { device: workers[0].device, setup, seconds: (Date.now() - start) / 1000, ...reportOf(results) };
}

async function main(): Promise<boolean> {
  const test = (name: string): boolean =>
    (flags.large || !name.startsWith('large/')) && (flags.filter?.test(name) ?? true);
  const names = caseNames({ filter: { test } });
  if (!names.length) throw new Error('No case matches the filter. See --list and --large.');
  if (flags.list) {
    console.log(names.join('\n'));
    return true;
  }
  const backends = BACKENDS.filter((name) => name === (flags.backend ?? name));
  const jobs = Math.ceil(flags.jobs / backends.length);
  // A backend that does not open fails the run, but does not cost the other its report.
  const outcomes = await Promise.allSettled(backends.map((name) => run(setupOf(name), names, jobs)));
  const reports = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
  for (const outcome of outcomes) if (outcome.status === 'rejected') console.error(outcome.reason.message);
  for (const { setup, device, seconds, passed, failed } of reports) {
    console.log(
      `${setup.backend} on ${device.identity.device}: ${passed} passed, ${failed} failed, ${seconds} s`,
    );
  }
  if (flags.json) await writeFile(flags.json, `${JSON.stringify(reports, null, 2)}\n`);
  return reports.length === backends.length && reports.every(({ failed }) => !failed);
}

try {
  if (!(await main())) process.exitCode = 1;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
