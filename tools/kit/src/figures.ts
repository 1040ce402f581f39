// Turns the JSON of `compare` into what the docs show.
import { readFileSync, writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { plotAgainstCub } from './plot.js';
import { mergeReports, type Report } from './report.js';
import { formatTables } from './tables.js';

function readReport(file: string): Report {
  const text = readFileSync(file, 'utf8');
  try {
    const report = JSON.parse(text);
    if (!report?.devices || !Array.isArray(report.entries)) throw new Error('it lacks devices or entries');
    return report;
  } catch (error) {
    throw new Error(`${file} is no report of \`compare\`: ${(error as Error).message}`);
  }
}

new Command('figures')
  .description('Prints the Markdown tables of a comparison.')
  .argument('<json...>', "what `compare` wrote; a later file's workloads replace an earlier one's")
  .option('--svg <file>', 'also draw the plot against CUB')
  .action((files: string[], { svg }: { svg?: string }, command: Command) => {
    try {
      const report = files.map(readReport).reduce(mergeReports);
      if (svg) writeFileSync(svg, plotAgainstCub(report));
      console.log(formatTables(report));
    } catch (error) {
      command.error(`error: ${(error as Error).message}`);
    }
  })
  .parse();
