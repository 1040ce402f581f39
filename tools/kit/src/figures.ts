// Turns the JSON of `compare` into what the docs show.
import { readFileSync, writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { plotAgainstCub } from './plot.js';
import type { Report } from './report.js';
import { formatTables } from './tables.js';

new Command('figures')
  .description('Prints the Markdown tables of a comparison.')
  .argument('<json>', 'what `compare` wrote')
  .option('--svg <file>', 'also draw the plot against CUB')
  .action((file: string, { svg }: { svg?: string }) => {
    const report: Report = JSON.parse(readFileSync(file, 'utf8'));
    console.log(formatTables(report));
    if (svg) writeFileSync(svg, plotAgainstCub(report));
  })
  .parse();
