import { KEY_TYPES } from '@vrdx/core/internal';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { addDeviceOptions } from '../../device.js';
import { FORMATS } from '../../files/types.js';
import { jsonOption } from '../../output.js';

function lineCount(text: string): number {
  if (!/^\d{1,3}$/.test(text)) throw new InvalidArgumentError('Use a whole number from 0 to 999.');
  return Number(text);
}

function topCount(text: string): number {
  if (!/^[1-9]\d{0,9}$/.test(text)) throw new InvalidArgumentError('Use a whole number, 1 or more.');
  return Number(text);
}

function axisNumber(text: string): number {
  if (!/^-?\d{1,3}$/.test(text))
    throw new InvalidArgumentError('Use 0 for the first axis, or -1 for the last.');
  return Number(text);
}

export function addSortCommand(program: Command): void {
  const command = program
    .command('sort')
    .summary('sort a file of numbers')
    .description(
      'Sort a .npy file, raw binary, lines of numbers, or the rows of a CSV or TSV, into the same format. ' +
        'Equal keys keep their order, and NaN goes last. With no hardware GPU, the CPU sorts.',
    )
    .argument('<file>', 'the file to sort, or - for standard input')
    .requiredOption('-o, --output <file>', 'where to write; it may be the input, or - for standard output')
    .addOption(
      new Option('--order <order>', 'direction').choices(['ascending', 'descending']).default('ascending'),
    )
    .option('--argsort', 'write the positions of the keys in sorted order, counted from 0, not the keys')
    .option('--top <k>', 'write only the first k of the sorted keys, along the axis of a .npy', topCount)
    .option(
      '--axis <axis>',
      '.npy: the axis to sort along, counted as in NumPy (default: the last)',
      axisNumber,
    )
    .addOption(new Option('--type <type>', 'key type; raw binary needs it').choices(KEY_TYPES))
    .addOption(
      new Option('--format <format>', 'in place of the one found from name and content').choices(FORMATS),
    )
    .option('--column <name|number>', 'text: sort whole rows by this column, counted from 1')
    .addOption(
      new Option('--decimal <mark>', 'text: the decimal mark, where the file allows two readings').choices([
        'point',
        'comma',
      ]),
    )
    .option('--header-lines <count>', 'text: lines at the top to keep as they are', lineCount);
  addDeviceOptions(command)
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `
Examples:
  vrdx sort depths.npy -o sorted.npy
  vrdx sort logits.npy --order descending --top 50 --argsort -o best.npy
  vrdx sort ids.bin --type u64 -o ids.bin
  vrdx sort scores.txt --order descending --argsort -o ranking.txt
  vrdx sort results.csv --column score -o results.csv
  seq 9 -1 1 | vrdx sort - -o -`,
    )
    .action(async (file, options) => (await import('./run.js')).runSort(file, options));
}
