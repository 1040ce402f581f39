import { Command } from 'commander';
import { addAutotuneCommand } from './commands/autotune/index.js';
import { addBenchCommand } from './commands/bench/index.js';
import { addDevicesCommand } from './commands/devices.js';
import { addDoctorCommand } from './commands/doctor/index.js';
import { addProfileCommand } from './commands/profile/index.js';
import { addSortCommand } from './commands/sort/index.js';
import { endQuietlyOnClosedPipe, reportFailure } from './exit.js';
import { stdout } from './output.js';
import version from './version.cjs';

const program = new Command('vrdx')
  .description('A stable GPU radix sort: sort files, measure a device, and tune the sort to it.')
  .version(version)
  .showHelpAfterError('(add --help for usage)')
  .configureOutput({ writeOut: (text) => stdout.write(text) })
  .exitOverride()
  .addHelpText(
    'after',
    `
Results go to stdout; progress and notices go to stderr.
Exit codes: 0 for success, 1 for a failure, 2 for wrong usage.`,
  );

// Each of these declares its options at once and imports its work when it runs, which keeps start-up quick.
const commands: ((program: Command) => void)[] = [
  // One command per line, in the order of --help.
  addDevicesCommand,
  addSortCommand,
  addBenchCommand,
  addAutotuneCommand,
  addProfileCommand,
  addDoctorCommand,
];
for (const addCommand of commands) addCommand(program);

endQuietlyOnClosedPipe();
program.parseAsync().catch(reportFailure);
