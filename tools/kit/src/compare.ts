// `.kit/run compare`: vrdx against its peers and its own targets.
import { renameSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { Argument, Command, InvalidArgumentError } from 'commander';
import type { Report } from './report.js';
import { formatResults } from './result.js';
import { describeWorkload, jobsOf, SECTIONS, type Section } from './sections.js';
import { superviseJobs } from './supervisor.js';
import { formatTargets } from './targets.js';

interface Flags {
  readonly out: string;
  readonly filter?: string;
  readonly shrink: number;
  readonly timeout: number;
}

function whole(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Use a whole number.');
  return Number(text);
}

async function compare(sections: Section[], flags: Flags, command: Command): Promise<void> {
  const jobs = jobsOf(sections.length ? sections : SECTIONS, flags.shrink).filter((job) =>
    describeWorkload(job).includes(flags.filter ?? ''),
  );
  if (!jobs.length) command.error(`No workload of these sections has "${flags.filter}" in its name.`);
  const report: Report = {
    date: new Date().toISOString(),
    node: process.version,
    cpu: cpus()[0]?.model ?? '',
    devices: {},
    entries: [],
  };
  // The file is whole after every job, also if the run is then killed.
  const save = (): void => {
    writeFileSync(`${flags.out}.part`, `${JSON.stringify(report)}\n`);
    renameSync(`${flags.out}.part`, flags.out);
  };
  try {
    save();
  } catch (error) {
    command.error(`Cannot write ${flags.out}: ${(error as Error).message}`);
  }
  await superviseJobs(jobs, flags.timeout, {
    onDevices: (devices) => Object.assign(report.devices, devices),
    onEntry(entry) {
      report.entries.push(entry);
      save();
      console.error(`${entry.section}: ${describeWorkload(entry.workload)} (${entry.seconds} s)`);
      console.error(formatResults(entry.results));
    },
  });
  const results = report.entries.flatMap((entry) => entry.results);
  const failed = results.filter(({ error }) => error).length;
  console.log(formatTargets(report));
  console.log(
    `\n${results.length - failed} verified, ${failed} failed, in ${Math.round(process.uptime())} s`,
  );
  process.exitCode = failed ? 1 : 0;
}

await new Command('compare')
  .description('Times vrdx and its peers on the same data, verifies every output, and writes JSON.')
  .addArgument(new Argument('[sections...]', 'default: all').choices(SECTIONS))
  .option('--out <file>', 'the JSON', 'compare.json')
  .option('--filter <text>', 'only workloads with this in their name, such as "u64 pairs"')
  .option('--shrink <bits>', 'divide every count by 2^bits, to try it on a slow device', whole, 0)
  .option('--timeout <seconds>', 'after which a workload counts as hung', whole, 90)
  .action(compare)
  .parseAsync();
