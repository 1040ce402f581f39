// What a splat renderer asks of vrdx.
import { describeCount } from '@vrdx/tuner/measure';

export interface RendererSpec {
  /** Compacting and sorting splats; sorting depths by their top bits; or making and calling a sorter. */
  readonly task: 'frame' | 'depths' | 'start-up';
  readonly count: number;
  /** How many bits of a key order it. */
  readonly bits: number;
}

export const CULLED_SHARE = 0.4;

const atEachWidth = (task: RendererSpec['task'], counts: readonly number[]): RendererSpec[] =>
  counts.flatMap((count) => [16, 24, 32].map((bits) => ({ task, count, bits })));

/** Start-up comes last, when no other job is still compiling. */
export const RENDERER_WORKLOADS: readonly RendererSpec[] = [
  ...atEachWidth('frame', [1e6, 4e6, 16e6]),
  ...atEachWidth('depths', [2 ** 22, 2 ** 24]),
  { task: 'start-up', count: 4e6, bits: 32 },
];

export function describeRenderer({ task, count, bits }: RendererSpec): string {
  const items = describeCount(count);
  if (task === 'frame') return `frame of ${items} splats, ${bits}-bit keys`;
  return task === 'depths' ? `top ${bits} bits of ${items} depths` : `start-up for ${items} depths`;
}
