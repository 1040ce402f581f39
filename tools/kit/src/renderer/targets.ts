import { type Entry, type Report, resultOf } from '../report.js';
import type { Result } from '../result.js';
import { describeRenderer, type RendererSpec } from './workloads.js';

type Subject = readonly [device: Result['device'], subject: string];
/** A time in milliseconds, or its ratio to another. */
type Goal = readonly [name: string, limit: number, time: Subject, base?: Subject];

const onBoth = (goals: (device: Result['device'], name: string) => Goal[]): Goal[] => [
  ...goals('vulkan', 'Vulkan'),
  ...goals('webgpu', 'WebGPU'),
];

function goalsOf({ task, bits }: RendererSpec): Goal[] {
  if (task === 'frame')
    return [['WebGPU ÷ PlayCanvas', 0.7, ['webgpu', 'default'], ['webgpu', 'playcanvas']]];
  if (task === 'start-up') {
    return onBoth((device, name) => [
      [`${name}, first sorter, in ms`, 400, [device, 'first sorter']],
      [`${name}, first sort with quickStart, in ms`, 400, [device, 'quick start']],
      [`${name}, second sorter, in ms`, 10, [device, 'second sorter']],
      [`${name}, encode, in ms`, 0.1, [device, 'encode']],
    ]);
  }
  return onBoth((device, name): Goal[] => [
    ...(bits < 32 ? [[`${name} ÷ CUB`, 1, [device, 'both'], ['cuda', 'cub']] as const] : []),
    [`${name}, keepKeys ÷ both`, 1, [device, 'keepKeys'], [device, 'both']],
  ]);
}

export function rendererEntries(report: Report): Entry<RendererSpec>[] {
  return report.entries.filter((entry): entry is Entry<RendererSpec> => entry.section === 'renderer');
}

export function rendererTargets(report: Report): { name: string; value: number; limit: number }[] {
  return rendererEntries(report).flatMap((entry) => {
    const ms = (subject: Subject): number => resultOf(entry, ...subject)?.ms ?? Number.NaN;
    return goalsOf(entry.workload).map(([name, limit, time, base]) => ({
      name: `${name}: ${describeRenderer(entry.workload)}`,
      value: ms(time) / (base ? ms(base) : 1),
      limit,
    }));
  });
}
