/// <reference lib="dom" />
import { plot } from '@observablehq/plot';
import type { Search } from '@vrdx/core/internal';
import { describeWorkload } from '@vrdx/tuner';
import { describeKind } from '@vrdx/tuner/measure';
import { parseHTML } from 'linkedom';
import type { BenchReport } from './measure.js';
import { type Chart, heatMap, stageChart, throughputChart } from './plots.js';
import { headline, notesOn, resultRows } from './text.js';

const SKELETON = `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>vrdx bench</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1b1e23; background: white; max-width: 960px; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.5rem; overflow-wrap: anywhere }
h2 { margin: 2.5rem 0 0.5rem; font-size: 1.2rem }
h3 { margin: 0.5rem 0; font-size: 0.95rem }
p { margin: 0.2rem 0; color: #59606b }
figure { margin: 0 }
svg { font-size: 11px }
.scroll { overflow-x: auto; margin-bottom: 1rem }
.grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 420px), 1fr)); gap: 1rem 2rem }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: 0.25rem 0.5rem; text-align: right; white-space: nowrap; border-bottom: 1px solid #e3e5e8 }
th:first-child, td:first-child { text-align: left; padding-left: 0 }
</style></head><body></body></html>`;

/** One file with no script. It is built as a document, so that a device's name stays text. */
export function renderPage(report: BenchReport, searches: readonly Search[]): string {
  const { document } = parseHTML(SKELETON);
  const element = (name: string, ...children: (Node | string)[]): HTMLElement => {
    const node = document.createElement(name);
    node.append(...children);
    return node;
  };
  const box = (className: string, ...children: Node[]): HTMLElement =>
    Object.assign(element('div', ...children), { className });
  const draw = (chart: Chart): Node => plot({ ...chart, document });
  const titled = (title: string, chart: Chart): Node => element('section', element('h3', title), draw(chart));

  const { results } = report;
  const rows = resultRows(results).map((cells, i) =>
    element('tr', ...cells.map((cell) => element(i ? 'td' : 'th', cell))),
  );
  const throughputs = [...new Set(results.map(describeKind))].map((kind) =>
    titled(kind, throughputChart(results.filter((result) => describeKind(result) === kind))),
  );
  document.body.append(
    element('h1', `vrdx bench: ${headline(report)}`),
    box('scroll', element('table', ...rows)),
    ...notesOn(report).map((note) => element('p', note)),
    element('h2', 'Throughput'),
    box('grid', ...throughputs),
  );

  const staged = results.filter(({ stages }) => stages?.length);
  if (staged.length) document.body.append(element('h2', 'Time per stage'), draw(stageChart(staged)));

  const heatMaps = searches.flatMap((search) => {
    const workload = describeWorkload(search);
    const rankings = new Set(search.samples.map(({ ranking }) => ranking));
    return [...rankings].map((ranking) =>
      titled(`${workload}, ${ranking} ranking`, heatMap(search, ranking)),
    );
  });
  if (heatMaps.length) {
    document.body.append(
      element('h2', 'Tuning space'),
      element('p', 'Milliseconds for each tile shape that `vrdx autotune` last tried. Darker is faster.'),
      box('grid', ...heatMaps),
    );
  }
  return `${document}\n`;
}
