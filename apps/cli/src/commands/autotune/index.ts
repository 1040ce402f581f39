import { NAMED_OPERATIONS } from '@vrdx/core/internal';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { addDeviceOptions } from '../../device.js';
import { jsonOption } from '../../output.js';
import { parseSizes } from '../../sizes.js';

const SECONDS_IN: Readonly<Record<string, number>> = { '': 1, s: 1, m: 60, min: 60 };

function parseSeconds(text: string): number {
  const [, amount, unit] = /^(\d*\.?\d+) ?(s|m|min|)$/.exec(text.trim()) ?? [];
  if (Number(amount) > 0) return Number(amount) * SECONDS_IN[unit];
  throw new InvalidArgumentError('Use a time above 0, such as 90, 90s or 2m.');
}

export function addAutotuneCommand(program: Command): void {
  const command = program
    .command('autotune')
    .summary('find the fastest tuning for a device, and store it')
    .description(
      'Search the tuning for this device, and store it as a profile that sort, bench and the library in Node ' +
        'then use. Every candidate is verified, and the default stays unless it is beaten by more than the noise. ' +
        'With no option that narrows it, it tunes the sort, and then briefly rows, segments, top-k and 16-bit keys.',
    )
    .option('--quick', 'try only the shapes near the best so far')
    .option('--budget <seconds>', 'time to spend at most (default: 240, or 20 with --quick)', parseSeconds)
    .option(
      '--sizes <counts>',
      'tune only the size buckets of these counts, such as 2^16,1000000',
      parseSizes,
    )
    .addOption(new Option('--key-bits <bits>', 'tune only keys of this width').choices(['32', '64']))
    .addOption(
      new Option('--only <kind>', 'tune only sorts without or with values').choices(['keys', 'pairs']),
    )
    .addOption(
      new Option('--operation <name>', 'tune only this; narrow is the sort of 16-bit keys')
        .choices(['sort', ...Object.keys(NAMED_OPERATIONS)])
        .conflicts(['keyBits', 'only']),
    );
  addDeviceOptions(command)
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `
Examples:
  vrdx autotune --quick
  vrdx autotune --backend webgpu --budget 2m
  vrdx autotune --key-bits 32 --only pairs --sizes 2^22
  vrdx autotune --operation rows --budget 60`,
    )
    .action(async (options) => (await import('./run.js')).runAutotune(options));
}
