import { type DeviceOptions, withBackend } from '../../device.js';
import { EXIT_FAILURE } from '../../exit.js';
import { type JsonOptions, print, printJson } from '../../output.js';
import { startProgress } from '../../progress.js';
import { examine } from './examine.js';
import { formatReport } from './text.js';

export async function runDoctor(options: DeviceOptions & JsonOptions): Promise<void> {
  const report = await withBackend({ ...options, evenIfFaulty: true }, (backend) => {
    const progress = startProgress('Checking');
    return examine(backend, progress.update).finally(progress.stop);
  });
  // First, so that a reader who leaves early does not turn a failure into a success.
  if (report.totals.failed) process.exitCode = EXIT_FAILURE;
  if (options.json) printJson(report);
  else print(formatReport(report));
}
