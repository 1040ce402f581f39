import { OPERATIONS, type Outcome, partsOf, SCALAR_TYPES, WIDTHS } from '@vrdx/subgroup/internal/check';
import { describeDevice } from '../../device.js';
import { formatCount } from '../../output.js';
import { formatTable } from '../../table.js';
import type { Report } from './examine.js';

const FORMS = [undefined, ...WIDTHS];
const MOST_CAUSES = 12;

const label = (status: Outcome['status']): string => (status === 'failed' ? 'FAILED' : status);

/** A failure outweighs the rest, and a cell is unsupported only if nothing in it ran. */
function cell(outcomes: readonly Outcome[]): string {
  const has = (wanted: Outcome['status']): boolean => outcomes.some(({ status }) => status === wanted);
  return label(has('failed') ? 'failed' : has('passed') ? 'passed' : 'unsupported');
}

function matrix(
  title: string,
  names: readonly string[],
  outcomes: readonly Outcome[],
  nameOf: (outcome: Outcome) => string | undefined,
): string {
  const rows = names.map((name) => {
    const own = outcomes.filter((outcome) => nameOf(outcome) === name);
    return [name, ...FORMS.map((form) => cell(own.filter(({ emulatedSize }) => emulatedSize === form)))];
  });
  return formatTable([title, 'native', ...WIDTHS.map((width) => `emul. ${width}`)], rows);
}

/** One line for each distinct cause, with the first check that it stopped. */
function causes(title: string, wanted: Outcome['status'], { sorts, operations }: Report): string | undefined {
  const checks = operations.map((outcome) => {
    const form = outcome.emulatedSize ? `emulated ${outcome.emulatedSize}` : 'native';
    return { ...outcome, name: `${outcome.name} (${form})` };
  });
  const found = new Map<string | undefined, { name: string; more: number }>();
  for (const { name, status, detail } of [...sorts, ...checks]) {
    if (status !== wanted) continue;
    const known = found.get(detail);
    if (known) known.more++;
    else found.set(detail, { name, more: 0 });
  }
  if (!found.size) return;
  const lines = Array.from(found, ([detail, { name, more }]) => {
    return `${name}${more ? ` and ${formatCount(more)} more` : ''}: ${detail}`.replaceAll('\n', '\n    ');
  });
  const hidden = lines.splice(MOST_CAUSES).length;
  if (hidden) lines.push(`and ${formatCount(hidden)} other causes, which --json lists`);
  return [title, ...lines].join('\n  ');
}

function header({ version, node, platform, device, ranking }: Report): string {
  const { subgroups } = device.limits;
  const sizes = subgroups ? [...new Set([subgroups.min, subgroups.max])].join(' to ') : 'no subgroups';
  return formatTable(
    [],
    [
      ['vrdx', `${version}, Node ${node}, ${platform}`],
      ['device', describeDevice(device)],
      ['driver', device.identity.driver || 'unknown'],
      ['subgroup size', sizes],
      ['ranking', ranking.used ? `${ranking.used}, because ${ranking.reason}` : `none. ${ranking.reason}`],
    ],
  );
}

function verdict({ totals, sorts }: Report): string {
  const counts = Object.entries(totals).map(([status, count]) => `${formatCount(count)} ${status}`);
  if (!totals.failed) return counts.join(', ');
  const effect = sorts.some(({ status }) => status === 'failed')
    ? 'Do not sort with it.'
    : 'The sorts that were tried on it are right.';
  return `This driver failed a check. ${effect} Update it, or try the other backend.\n${counts.join(', ')}`;
}

export function formatReport(report: Report): string {
  const { operations, sorts } = report;
  return [
    header(report),
    matrix('operation', OPERATIONS, operations, ({ operation }) => operation),
    matrix('type, with its vectors', SCALAR_TYPES, operations, ({ type }) => type && partsOf(type).scalar),
    formatTable(
      ['case', 'result'],
      sorts.map(({ name, status }) => [name, label(status)]),
    ),
    causes('Unsupported', 'unsupported', report),
    causes('Failed', 'failed', report),
    verdict(report),
  ]
    .filter(Boolean)
    .join('\n\n');
}
