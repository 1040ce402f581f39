import * as Plot from '@observablehq/plot';
import type { Search } from '@vrdx/core/internal';
import { describeCount, stageKind } from '@vrdx/tuner/measure';
import type { BenchResult } from './measure.js';
import { describeWorkload, formatMs, SORTS } from './text.js';

/** A plot, for a page to draw in its own document. */
export type Chart = Plot.PlotOptions;

const WIDTH = 460;
const SORT_COLORS = ['#97bbf5', '#4269d0', '#3ca951', '#efb118', '#ff725c'];

/** The results of one kind of workload, against their size. */
export function throughputChart(results: readonly BenchResult[]): Chart {
  const sorts = Object.entries(SORTS)
    .map(([key, name], i) => ({ key: key as keyof typeof SORTS, name, color: SORT_COLORS[i] }))
    .filter(({ key }) => results.some((result) => result[key]));
  const points = sorts.flatMap(({ key, name }) =>
    results.flatMap(({ count, [key]: time }) =>
      time ? [{ count, name, ms: time.ms, rate: count / time.ms / 1000 }] : [],
    ),
  );
  const place = { x: 'count', y: 'rate', sort: 'count' };
  return {
    ...{ width: WIDTH, height: 300, marginLeft: 48, marginBottom: 36 },
    x: {
      type: 'log',
      label: 'count',
      ticks: results.map(({ count }) => count),
      tickFormat: describeCount,
      inset: 16,
    },
    y: { type: 'log', label: 'million keys per second', grid: true, nice: true, tickFormat: ',~r' },
    color: { domain: sorts.map(({ name }) => name), range: sorts.map(({ color }) => color), legend: true },
    marks: [
      Plot.line(points, { ...place, z: 'name', stroke: 'name' }),
      Plot.dot(points, { ...place, fill: 'name', title: ({ name, ms }) => `${name}: ${formatMs(ms)} ms` }),
    ],
  };
}

/** Shares, because the times of different sizes lie orders of magnitude apart. */
export function stageChart(results: readonly BenchResult[]): Chart {
  const totals = results.map((result) => ({
    workload: describeWorkload(result),
    total: (result.stages ?? []).reduce((sum, { ms }) => sum + ms, 0),
  }));
  const bars = results.flatMap(({ stages = [] }, i) =>
    stages.map(({ stage, ms }) => ({ ...totals[i], stage, ms, kind: stageKind(stage) })),
  );
  const kinds = [...new Set(bars.map(({ kind }) => kind))];
  return {
    ...{
      width: 2 * WIDTH,
      height: 50 + 26 * results.length,
      marginLeft: 190,
      marginRight: 80,
      marginBottom: 36,
    },
    x: {
      label: 'share of the time, in running order',
      tickFormat: '%',
      labelAnchor: 'center',
      labelArrow: false,
    },
    y: { label: null, domain: totals.map(({ workload }) => workload) },
    color: { domain: kinds, scheme: kinds.length > 10 ? 'paired' : 'observable10', legend: true },
    marks: [
      Plot.barX(bars, {
        ...{ x: ({ ms, total }) => ms / total, y: 'workload', fill: 'kind' },
        title: ({ stage, ms }) => `${stage}: ${formatMs(ms)} ms`,
      }),
      Plot.text(totals, {
        x: 1,
        y: 'workload',
        text: ({ total }) => `${formatMs(total)} ms`,
        textAnchor: 'start',
        dx: 6,
      }),
    ],
  };
}

/** The time of each tile shape that the tuner tried with one ranking. */
export function heatMap({ samples }: Search, ranking: string): Chart {
  const best = Math.min(...samples.map(({ ms }) => ms));
  const cells = samples.filter((sample) => sample.ranking === ranking);
  const place = { x: 'partitionDivision', y: 'workgroupSize' };
  const rows = new Set(cells.map(({ workgroupSize }) => workgroupSize)).size;
  return {
    ...{ width: WIDTH, height: 60 + 30 * Math.max(2, rows), marginLeft: 56, marginBottom: 36, padding: 0.04 },
    x: { label: 'keys per invocation', tickFormat: 'd' },
    y: { label: 'workgroup size', tickFormat: 'd' },
    color: { type: 'log', domain: [1, 2], clamp: true, range: ['#1a7f5a', '#f1f5f3'] },
    marks: [
      Plot.cell(cells, { ...place, fill: ({ ms }) => ms / best }),
      Plot.text(cells, {
        ...{ ...place, text: ({ ms }) => formatMs(ms) },
        fill: ({ ms }) => (ms < 1.25 * best ? 'white' : 'black'),
      }),
    ],
  };
}
