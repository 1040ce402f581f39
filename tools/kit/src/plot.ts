/// <reference lib="dom" />
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { entriesOf, type Report, resultOf } from './report.js';
import { describeWorkload } from './sections.js';

const SERIES = [
  ['CUB (CUDA)', 'cuda', 'cub', '#9498a0'],
  ['vrdx Vulkan', 'vulkan', 'shipped', '#4269d0'],
  ['vrdx WebGPU', 'webgpu', 'shipped', '#3ca951'],
] as const;

/** The throughput of vrdx and CUB on each workload, as an SVG file that reads on any background. */
export function plotAgainstCub(report: Report): string {
  const entries = entriesOf(report, 'cub');
  if (!entries.length) throw new Error('The plot needs the section cub.');
  const workloads = entries.map(({ workload }) => describeWorkload(workload));
  const bars = entries.flatMap((entry, i) =>
    SERIES.flatMap(([series, device, subject]) => {
      const ms = resultOf(entry, device, subject)?.ms;
      return ms ? [{ workload: workloads[i], series, rate: entry.workload.count / ms / 1e6, ms }] : [];
    }),
  );
  const device = report.devices.vulkan ?? report.devices.webgpu;
  const place = { fy: 'workload', y: 'series', x: 'rate' };
  const names = SERIES.map(([name]) => name);
  const svg = Plot.plot({
    document: parseHTML('<html></html>').document,
    ...{ width: 800, height: 70 + 50 * entries.length, marginLeft: 190, marginRight: 150, marginTop: 44 },
    x: {
      axis: 'top',
      grid: true,
      label: `Billion keys per second on ${device?.identity.device ?? 'an unnamed device'}`,
      labelAnchor: 'left',
    },
    y: { axis: null, domain: names },
    fy: { label: null, domain: workloads, padding: 0.2 },
    color: { domain: names, range: SERIES.map(([, , , color]) => color) },
    marks: [
      Plot.barX(bars, { ...place, fill: 'series' }),
      Plot.text(bars, {
        ...{ ...place, textAnchor: 'start', dx: 4, fontSize: 11 },
        text: ({ series, ms }) => `${series}, ${ms.toPrecision(3)} ms`,
      }),
    ],
  });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  svg.setAttribute('style', 'background: white; color: #1b1e23; font-size: 12px');
  return `${svg.outerHTML}\n`;
}
