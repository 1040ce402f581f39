import * as Plot from '@observablehq/plot';
import { DISTRIBUTIONS, type Distribution, suits } from '@vrdx/tuner/measure';
import { type KeyType, maxSortCount } from '@vrdx/webgpu';
import { backendOf } from '@vrdx/webgpu/backend';
import { byId, createFigure, fillSelect, fillTable, formatCount, formatNumber } from '../dom.js';
import { loadKept } from '../kept.js';
import { runOnSubmit, type Task } from '../task.js';
import { type Row, timeRow } from './run.js';

const COUNTS = [12, 14, 16, 18, 20, 22, 24].map((bits) => 2 ** bits);
const SERIES = [
  { field: 'keys', color: '#5eead4', name: 'Keys', legend: 'vrdx keys' },
  { field: 'pairs', color: '#60a5fa', name: 'Pairs', legend: 'vrdx pairs' },
  { field: 'array', color: '#c4a7ff', name: 'Array', legend: 'vrdx array' },
  { field: 'builtIn', color: '#fbbf24', name: 'Built-in', legend: 'TypedArray.prototype.sort' },
] as const;

const keyTypeInput = byId<HTMLSelectElement>('key-type');
const distributionInput = byId<HTMLSelectElement>('distribution');
const largestInput = byId<HTMLSelectElement>('largest');
let rows: Row[] = [];

const drawPlot = createFigure(byId('bench-plot'), (width) => {
  const points = SERIES.flatMap(({ field, legend }) =>
    rows.map((row) => ({ count: row.count, rate: (1000 * row.count) / row[field], legend })),
  );
  const channels = { x: 'count', y: 'rate', z: 'legend', stroke: 'legend' };
  const powers = points.map(({ rate }) => Math.log10(rate));
  const [low, high] = [Math.floor(Math.min(...powers)), Math.ceil(Math.max(...powers))];
  const decades = Array.from({ length: high - low + 1 }, (_, i) => 10 ** (low + i));
  return [
    Plot.plot({
      width,
      height: 340,
      marginLeft: 48,
      marginTop: 32,
      marginBottom: 44,
      style: { fontSize: '12px' },
      ariaLabel: 'Keys per second against the number of keys. The table below has the times.',
      x: {
        type: 'log',
        label: 'Keys',
        ticks: rows.map(({ count }) => count),
        tickFormat: formatCount,
        inset: 16,
      },
      y: {
        type: 'log',
        label: 'Keys per second',
        grid: true,
        domain: [10 ** low, 10 ** high],
        ticks: decades,
        tickFormat: formatCount,
      },
      color: {
        legend: true,
        domain: SERIES.map(({ legend }) => legend),
        range: SERIES.map(({ color }) => color),
      },
      marks: [
        Plot.line(points, { ...channels, strokeWidth: 2 }),
        Plot.dot(points, { ...channels, fill: 'legend', r: 3 }),
      ],
    }),
  ];
});

function describeTuning(): string {
  const own = rows.flatMap(({ sources }) => sources).map((source) => source === 'profile');
  if (!own.includes(true)) return 'Measured with the tuning that vrdx ships. Tune may find a faster one.';
  return own.includes(false)
    ? 'Measured with your profile from Tune where it applies, else with the default tuning.'
    : 'Measured with your profile from Tune.';
}

function showRows(): void {
  byId('bench-note').textContent = describeTuning();
  byId('bench-result').hidden = !rows.length;
  drawPlot();
  fillTable(
    byId('bench-table'),
    ['Count', ...SERIES.map(({ name }) => `${name}, ms`), 'Speed-up'],
    rows.map((row) => [
      row.count.toLocaleString('en'),
      ...SERIES.map(({ field }) => formatNumber(row[field])),
      `${formatNumber(row.builtIn / row.keys)}×`,
    ]),
  );
}

function offerChoices(device: GPUDevice): void {
  const keyType = keyTypeInput.value as KeyType;
  const most = maxSortCount(device, { keyType, values: 'u32' });
  const usual = backendOf(device).info.hardware ? 2 ** 22 : 2 ** 16;
  fillSelect(
    distributionInput,
    DISTRIBUTIONS.filter((name) => suits(name, keyType)).map((name) => new Option(name)),
  );
  fillSelect(
    largestInput,
    COUNTS.filter((count) => count <= most).map(
      (count) => new Option(count.toLocaleString('en'), `${count}`, false, count <= usual),
    ),
  );
}

async function run(device: GPUDevice, { signal, report }: Task): Promise<string> {
  const keyType = keyTypeInput.value as KeyType;
  const distribution = distributionInput.value as Distribution;
  const counts = COUNTS.filter((count) => count <= Number(largestInput.value));
  const profile = loadKept(device)?.profile;
  byId('bench-title').textContent = `${keyType} keys, ${distribution}`;
  rows = [];
  showRows();
  for (const [done, count] of counts.entries()) {
    report(done / counts.length, `Timing ${count.toLocaleString('en')} keys…`);
    rows.push(await timeRow({ device, profile, signal }, { keyType, distribution, count }));
    showRows();
  }
  return 'Done. Every output was verified.';
}

export function enter(device: GPUDevice, signal: AbortSignal): void {
  keyTypeInput.onchange = () => offerChoices(device);
  offerChoices(device);
  runOnSubmit(byId('bench-form'), signal, (task) => run(device, task));
}
