import { ALL_KEY_TYPES, DISTRIBUTIONS, OPERATIONS } from '@vrdx/tuner/measure';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { addDeviceOptions } from '../../device.js';
import { UsageError } from '../../exit.js';
import { jsonOption } from '../../output.js';
import { parseSizes } from '../../sizes.js';
import type { OperationOptions } from './operations.js';
import type { BenchOptions } from './run.js';

/** A parser for a list of `choices` with commas between them, or `all`. */
function listOf(choices: readonly string[]): (text: string) => readonly string[] {
  return (text) => {
    const names = text.split(',').map((name) => name.trim().toLowerCase());
    const unknown = names.find((name) => name !== 'all' && !choices.includes(name));
    if (unknown !== undefined) {
      throw new InvalidArgumentError(`There is no "${unknown}". Use all, or some of ${choices.join(', ')}.`);
    }
    return names.includes('all') ? choices : [...new Set(names)];
  };
}

/** The options of `vrdx sort` that say how a file is read. Its readers name them in their messages. */
function readOptionsOf(program: Command): Option[] {
  const names = ['type', 'format', 'column', 'decimal', 'header-lines'];
  const sort = program.commands.find((command) => command.name() === 'sort') as Command;
  return sort.options.filter((option) => names.includes(option.name()));
}

export function addBenchCommand(program: Command): void {
  const command = program
    .command('bench')
    .summary('time verified sorts on this device')
    .description(
      'Time the sort for every combination of size, key type, distribution and values, tuned beside default, ' +
        'with CPU baselines. Every output is verified. Lists take commas, or all.',
    )
    .option('--sizes <counts>', 'such as 2^20,1000000 (default: sizes that suit the device)', parseSizes)
    .option(
      '--types <list>',
      `${ALL_KEY_TYPES.join(', ')} (default: the first that suits each distribution)`,
      listOf(ALL_KEY_TYPES),
    )
    .option('--distributions <list>', `${DISTRIBUTIONS.join(', ')} (default: uniform)`, listOf(DISTRIBUTIONS))
    .option('--values <list>', 'none sorts keys, u32 sorts pairs (default: both)', listOf(['none', 'u32']))
    .option('--stages', 'also time each stage of the sort')
    .option('--no-baselines', 'leave out the CPU sorts, which take longest')
    .option('--html <file>', 'also write a self-contained report with plots')
    .addOption(
      new Option('--operation <list>', `time these in place of the sort: ${OPERATIONS.join(', ')} or all`)
        .argParser(listOf(OPERATIONS))
        .conflicts(['types', 'distributions', 'values', 'stages', 'html', 'keys']),
    )
    .addOption(
      new Option(
        '--keys <file>',
        'time the keys of a file that vrdx sort reads, with the next five options',
      ).conflicts(['sizes', 'types', 'distributions']),
    );
  const readOptions = readOptionsOf(program);
  for (const option of readOptions) command.addOption(option);
  addDeviceOptions(command)
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `
Examples:
  vrdx bench --html report.html
  vrdx bench --keys depths.npy
  vrdx bench --operation scan,compaction --sizes 2^20,2^25
  vrdx bench --sizes 2^20,2^22 --distributions log-normal --values u32 --stages
  vrdx bench --sizes 2^25 --types u32,u64 --distributions all --no-baselines --json`,
    )
    .action(async (options: BenchOptions | OperationOptions) => {
      const stray = readOptions.find((option) => option.attributeName() in options);
      if (stray && !('keys' in options)) {
        const hint = stray.name() === 'type' ? ' For generated keys, use --types.' : '';
        throw new UsageError(`${stray.long} says how to read the file of --keys, and there is none.${hint}`);
      }
      if ('operation' in options) await (await import('./operations.js')).benchOperations(options);
      else await (await import('./run.js')).bench(options);
    });
}
