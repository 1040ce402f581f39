import { writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { type CaseResult, caseNames, reportOf } from '../run.js';
import { runIsolated } from './isolate.js';
import type { Setup } from './setup.js';

function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Use a positive integer.');
  return Number(text);
}

function size(text: string): [number, number] {
  const parts = text.split('x');
  if (parts.length !== 2) throw new InvalidArgumentError('Use invocations x keys, such as 64x5.');
  return [positiveInteger(parts[0]), positiveInteger(parts[1])];
}

const flags = new Command('conformance')
  .description('Runs the conformance suite on one backend and the current driver.')
  .addOption(new Option('--backend <name>').choices(['webgpu', 'vulkan']).default('webgpu'))
  .option('--device <name>', "part of a device's name")
  .option('--filter <regexp>', 'run the cases whose area/variant/topic name matches', (text) => RegExp(text))
  .option('--large', 'add the cases with millions of keys, which need a hardware GPU')
  .option('--list', 'print the names of the cases and run none')
  .option('--no-subgroups', "hide the device's subgroups")
  .option('--emulate <width>', 'emulate subgroups of this width', positiveInteger)
  .option('--default-limits', 'open a WebGPU device with default limits and no subgroups')
  .option('--tile <shape>', 'workgroupSize x partitionDivision, such as 64x3', size)
  .option('--finish <shape>', 'finishWorkgroupSize x finishDivision, such as 64x5', size)
  .addOption(new Option('--ranking <name>', 'the ranking that must run').choices(['subgroup', 'barrier']))
  .option('--seed <text>', 'use other inputs')
  .option('--jobs <count>', 'processes to run at once', positiveInteger, availableParallelism())
  .option('--timeout <seconds>', 'after which a case counts as hung', positiveInteger, 120)
  .option('--json <file>', 'write the report there')
  .option('--verbose', 'print every case, and not only failures')
  .parse()
  .opts();

/** Cases that need the same kernels stay together, so that no two processes compile them. */
function shards(names: readonly string[], count: number): string[][] {
  const groupOf = (name: string): string => `${name.startsWith('large/')} ${name.split('/')[1]}`;
  const groups = [...new Set(names.map(groupOf))];
  return Array.from({ length: Math.min(count, groups.length) }, (_, shard) =>
    names.filter((name) => groups.indexOf(groupOf(name)) % count === shard),
  );
}

async function run(names: readonly string[]): Promise<boolean> {
  const { backend, device, defaultLimits, seed, tile, finish, ranking, timeout } = flags;
  const shape = {
    ...(ranking && { ranking }),
    ...(tile && { workgroupSize: tile[0], partitionDivision: tile[1] }),
    ...(finish && { finishWorkgroupSize: finish[0], finishDivision: finish[1] }),
  };
  const setup: Setup = {
    ...{ backend, device, defaultLimits, seed, shape },
    noSubgroups: !flags.subgroups,
    emulatedSubgroupSize: flags.emulate,
  };
  const results: CaseResult[] = [];
  const onResult = (result: CaseResult): void => {
    const { name, milliseconds, error } = result;
    const progress = `[${results.push(result)}/${names.length}]`;
    if (error !== undefined) console.error(`${progress} FAIL ${name}\n${error.replace(/^/gm, '    ')}`);
    else if (flags.verbose || results.length % 50 === 0)
      console.error(`${progress} ok ${name} (${milliseconds} ms)`);
  };
  const start = Date.now();
  const workers = await Promise.all(
    shards(names, flags.jobs).map((shard) => runIsolated({ setup, names: shard }, { timeout, onResult })),
  );
  for (const error of new Set(workers.flatMap(({ complaints }) => complaints))) {
    onResult({ name: 'process', milliseconds: 0, error });
  }
  const report = {
    device: workers[0].device,
    setup,
    seconds: (Date.now() - start) / 1000,
    ...reportOf(results),
  };
  if (flags.json) await writeFile(flags.json, `${JSON.stringify(report, null, 2)}\n`);
  console.log(`${backend} on ${report.device.identity.device}, ${report.seconds} s`);
  console.log(`${report.passed} passed, ${report.failed} failed`);
  return report.failed === 0;
}

try {
  const names = caseNames(flags);
  if (!names.length) throw new Error('No case matches the filter. See --list.');
  if (flags.list) console.log(names.join('\n'));
  else if (!(await run(names))) process.exitCode = 1;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
