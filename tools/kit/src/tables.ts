// The figures of a report, as Markdown.
import { isDeepStrictEqual } from 'node:util';
import { type OperationSpec, type RowSpec, stageKind } from '@vrdx/tuner/measure';
import { markdownTable } from './markdown.js';
import { rendererEntries } from './renderer/targets.js';
import {
  type AnyEntry,
  type Entry,
  entriesOf,
  operationsOf,
  type Report,
  resultOf,
  rowsOf,
} from './report.js';
import type { Result } from './result.js';
import { aimsOf, scratchShare, shareOf } from './row-targets.js';
import { describeWorkload, SKEWED_WORKLOADS } from './sections.js';
import { baselineOf, fastestCopy, formatTargets, scratchRatio, timeRatio } from './targets.js';

type Column<Row = Entry> = readonly [head: string, cell: (entry: Row) => string];
type Device = Result['device'];

const digits = (ms: number): string => (ms >= 1000 ? ms.toFixed(0) : ms.toPrecision(3));

/** A subject's time, and after it its ratio to another's. */
function time(
  head: string,
  device: Device,
  subject: string,
  base?: readonly [Device, string],
): Column<AnyEntry> {
  const cell = (entry: AnyEntry): string => {
    const result = resultOf(entry, device, subject);
    if (result?.ms === undefined) return result ? 'failed' : '';
    const ratio = base && timeRatio(entry, [device, subject], base);
    return digits(result.ms) + (ratio ? ` (${ratio.toFixed(2)})` : '');
  };
  return [head, cell];
}

function table<Row extends AnyEntry>(
  title: string,
  note: string,
  entries: readonly Row[],
  columns: readonly Column<NoInfer<Row>>[],
): string[] {
  const rows = entries.map((entry) => [
    describeWorkload(entry.workload),
    ...columns.map(([, cell]) => cell(entry)),
  ]);
  return rows.length
    ? [`## ${title}`, note, markdownTable(['Workload', ...columns.map(([head]) => head)], rows)]
    : [];
}

function setting(report: Report): string {
  const results = report.entries.flatMap((entry) => entry.results);
  const devices = Object.entries(report.devices).map(([name, { identity, hardware, copyBandwidth }]) => {
    const kind = hardware ? '' : ' (a software driver)';
    const sources = results.filter(({ device, subject }) => device === name && subject === 'shipped');
    const profile = [...new Set(sources.flatMap(({ tuningSource }) => tuningSource ?? []))].join(' and ');
    const bandwidth = `copies at ${Math.round(copyBandwidth / 1e9)} GB/s, read plus written`;
    return `- ${name}: ${identity.device}${kind}, ${identity.driver}; ${bandwidth}${profile && `; "shipped" is the ${profile} tuning`}`;
  });
  const peers = new Set(results.flatMap(({ device, note }) => (device === 'cuda' && note) || []));
  const spreads = results
    .flatMap(({ timer, spread = 0 }) => (timer === 'timestamps' ? 100 * spread : []))
    .sort((a, b) => a - b);
  const [typical, widest] = [spreads[spreads.length >> 1], spreads.at(-1)].map((spread) =>
    spread?.toFixed(1),
  );
  return [
    `Times are medians in milliseconds, from ${report.runs ? `${report.runs} runs, the last` : 'one run'} on ${report.date.slice(0, 10)}.`,
    ...(widest
      ? [`The interquartile range of a GPU time is typically ${typical}% of it, and ${widest}% at most.`]
      : []),
    '',
    ...devices,
    ...[...peers].map((peer) => `- cuda: ${peer}`),
    `- host: ${report.cpu}, Node ${report.node}`,
  ].join('\n');
}

/** Stages of one kind, such as every pass's scatter, are added up. */
function stageColumns(entries: readonly Entry[]): Column[] {
  const stagesOf = (entry: Entry) =>
    (resultOf(entry, 'vulkan', 'shipped') ?? resultOf(entry, 'vulkan', 'default'))?.stages ?? [];
  const kinds = new Set(entries.flatMap((entry) => stagesOf(entry).map(({ stage }) => stageKind(stage))));
  return [...kinds].map((kind) => [
    kind,
    (entry) => {
      const times = stagesOf(entry).filter(({ stage }) => stageKind(stage) === kind);
      return times.length ? (1000 * times.reduce((sum, { ms }) => sum + ms, 0)).toFixed(0) : '';
    },
  ]);
}

const CUB = ['cuda', 'cub'] as const;

const scratch = (subject: string): Column => [
  'Scratch ÷ data',
  (entry) => (scratchRatio(entry, ['vulkan', subject]) || undefined)?.toFixed(2) ?? '',
];

function skewedTable(report: Report): string[] {
  const target = ({ workload }: Entry): string =>
    SKEWED_WORKLOADS.find(([spec]) => isDeepStrictEqual(spec, workload))?.[1].toFixed(2) ?? '';
  return table(
    'Skewed keys',
    "With the default tuning. In brackets, the share of CUB's time; with default limits, that of the skipping sort's there.",
    entriesOf(report, 'skewed'),
    [
      time('CUB', ...CUB),
      time('Vulkan', 'vulkan', 'default', CUB),
      ['Target', target],
      time('WebGPU', 'webgpu', 'default', CUB),
      [
        'WebGPU ÷ Vulkan',
        (entry) =>
          (timeRatio(entry, ['webgpu', 'default'], ['vulkan', 'default']) || undefined)?.toFixed(2) ?? '',
      ],
      time('WebGPU, default limits', 'webgpu-defaults', 'default', ['webgpu-defaults', 'skipping']),
      scratch('default'),
    ],
  );
}

function operationsTable(report: Report): string[] {
  type Row = Entry<OperationSpec>;
  const own = (head: string, device: Device): Column<Row> => [
    head,
    (entry) => time(head, device, 'default', baselineOf(entry))[1](entry),
  ];
  return table(
    'Operations',
    "In brackets, the ratio to CUB's time, or where it has none, to the copy's. That is the fastest copy of the input by CUDA, Vulkan or WebGPU.",
    operationsOf(report),
    [
      time('CUB', ...CUB),
      ['Copy', (entry) => time('', ...fastestCopy(entry))[1](entry)],
      own('Vulkan', 'vulkan'),
      own('WebGPU', 'webgpu'),
    ],
  );
}

function rowTables(report: Report): string[] {
  type Row = Entry<RowSpec>;
  const own = (head: string, device: 'vulkan' | 'webgpu'): Column<Row> => [
    head,
    (entry) => {
      const share = shareOf(resultOf(entry, device, 'default'), aimsOf(report, entry, device).at(-1)?.base);
      return time(head, device, 'default')[1](entry) + (share ? ` (${share.toFixed(2)})` : '');
    },
  ];
  const columns: Column<Row>[] = [
    time('CUB', ...CUB),
    time('PyTorch', 'cuda', 'pytorch'),
    own('Vulkan', 'vulkan'),
    own('WebGPU', 'webgpu'),
    ['Share of', (entry) => aimsOf(report, entry, 'vulkan').at(-1)?.against ?? ''],
  ];
  const note = 'With the default tuning. In brackets, the share of';
  return [
    ...table('Rows and segments', `f32 pairs. ${note} another time.`, rowsOf(report, 'segments'), [
      ...columns,
      ['Scratch ÷ data', (entry) => (scratchShare(entry) >= 0 ? scratchShare(entry).toFixed(2) : '')],
    ]),
    ...table('Top-k', `${note} another time. CUB's result is not sorted.`, rowsOf(report, 'top-k'), [
      time('jax-js', 'webgpu', 'jax-js'),
      ...columns,
    ]),
    ...table('16-bit keys', `${note} CUB's time.`, entriesOf(report, 'narrow'), [
      time('CUB', ...CUB),
      time('Vulkan', 'vulkan', 'default', CUB),
      time('WebGPU', 'webgpu', 'default', CUB),
    ]),
  ];
}

function rendererTables(report: Report): string[] {
  const entries = (task: string) => rendererEntries(report).filter(({ workload }) => workload.task === task);
  const onBoth = (columns: (name: string, device: Device) => Column<AnyEntry>[]) => [
    ...columns('Vulkan', 'vulkan'),
    ...columns('WebGPU', 'webgpu'),
  ];
  const playcanvas = ['webgpu', 'playcanvas'] as const;
  return [
    ...table(
      "A renderer's frame",
      "vrdx compacts and sorts, and PlayCanvas only sorts what is left. In brackets, the share of PlayCanvas's time.",
      entries('frame'),
      [
        time('PlayCanvas', ...playcanvas),
        ...onBoth((name, device) => [time(name, device, 'default', playcanvas)]),
      ],
    ),
    ...table(
      'Top bits, and kept keys',
      "In brackets, the share of CUB's time; with `keepKeys`, that of the time without.",
      entries('depths'),
      [
        time('CUB', ...CUB),
        ...onBoth((name, device) => [
          time(name, device, 'both', CUB),
          time('`keepKeys`', device, 'keepKeys', [device, 'both']),
        ]),
      ],
    ),
    ...table(
      'Start-up',
      'Wall-clock time with cold caches. The second sorter is for a quarter more keys, and the larger for four times as many.',
      entries('start-up'),
      onBoth((name, device) => [
        time(`${name}, first sorter`, device, 'first sorter'),
        time('first sort with `quickStart`', device, 'quick start'),
        time('its full speed', device, 'full speed'),
        time('second', device, 'second sorter'),
        time('larger', device, 'larger sorter'),
        time('`encode`', device, 'encode'),
      ]),
    ),
  ];
}

export function formatTables(report: Report): string {
  const againstCub: Column[] = [
    time('CUB', ...CUB),
    time('Vulkan', 'vulkan', 'shipped', CUB),
    time('Vulkan, default', 'vulkan', 'default', CUB),
    time('WebGPU', 'webgpu', 'shipped', CUB),
    time('WebGPU, default', 'webgpu', 'default', CUB),
  ];
  const algorithms = (name: string, device: Device): Column[] => [
    time(`${name}, plain`, device, 'plain'),
    time('skipping', device, 'skipping'),
    time('shipped', device, 'shipped', [device, 'skipping']),
  ];
  const playcanvas = (title: string, device: Device, peer: string): string[] =>
    table(
      title,
      "In brackets, the share of PlayCanvas's time.",
      entriesOf(report, 'playcanvas').filter(({ results }) =>
        results.some((result) => result.device === device),
      ),
      [
        time('PlayCanvas', device, peer),
        time('WebGPU', device, 'shipped', [device, peer]),
        time('WebGPU, default', device, 'default', [device, peer]),
      ],
    );
  const cub = entriesOf(report, 'skewed', 'cub');
  return [
    setting(report),
    ...skewedTable(report),
    ...table(
      'Against CUB',
      "In brackets, the share of CUB's time.",
      entriesOf(report, 'cub', 'large', 'huge'),
      [...againstCub, scratch('shipped')],
    ),
    ...operationsTable(report),
    ...rowTables(report),
    ...playcanvas("Against PlayCanvas's OneSweep", 'webgpu', 'playcanvas-onesweep'),
    ...playcanvas(
      "Against PlayCanvas's portable sort, with default limits and no subgroups",
      'webgpu-defaults',
      'playcanvas-portable',
    ),
    ...rendererTables(report),
    ...table('Host arrays', 'Wall-clock time of one call, transfers included.', entriesOf(report, 'host'), [
      time('Vulkan', 'vulkan', 'shipped'),
      time('WebGPU', 'webgpu', 'shipped'),
      time('`@vrdx/cpu`', 'cpu', '@vrdx/cpu'),
      time('`TypedArray.sort`', 'cpu', 'TypedArray.sort'),
    ]),
    ...table(
      'Distributions',
      "In brackets, the share of the skipping sort's time.",
      entriesOf(report, 'distributions'),
      [...algorithms('Vulkan', 'vulkan'), ...algorithms('WebGPU', 'webgpu')],
    ),
    ...table(
      'Stages',
      'Microseconds on Vulkan. The timestamps between stages add time of their own.',
      cub,
      stageColumns(cub),
    ),
    '## Targets',
    formatTargets(report),
  ].join('\n\n');
}
