import type { Command } from 'commander';
import { addDeviceOptions } from '../../device.js';
import { jsonOption } from '../../output.js';

export function addDoctorCommand(program: Command): void {
  const command = program
    .command('doctor')
    .summary('check that a driver computes rightly')
    .description(
      'Run every subgroup operation and type, native and emulated, each path of the sort and the other operations on one driver, ' +
        'and compare the results with a CPU model. The exit code is 1 if any differs. Paste the report into a bug report.',
    );
  addDeviceOptions(command)
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `
Examples:
  vrdx doctor
  vrdx doctor --backend webgpu --json > report.json`,
    )
    .action(async (options) => (await import('./run.js')).runDoctor(options));
}
