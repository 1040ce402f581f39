import * as Plot from '@observablehq/plot';
import type { Search, TileSample } from '@vrdx/tuner';

/** Shapes that are this much slower than the best, or more, share the darkest colour. */
const WORST_RATIO = 2;
const SIDE_BY_SIDE_WIDTH = 760;

export type Shape = Omit<TileSample, 'ms'>;

const describe = ({ workgroupSize, partitionDivision }: Shape): string =>
  `Your profile's shape, ${workgroupSize} × ${partitionDivision}`;

/** One map for each ranking that was tried. `chosen` is outlined, whether or not this round timed it. */
export function heatMaps({ samples }: Search, chosen: Shape | undefined, width: number): Node[] {
  const best = Math.min(...samples.map(({ ms }) => ms));
  const cells = samples.map((sample) => ({ ...sample, ratio: sample.ms / best }));
  const shapes: readonly Shape[] = chosen?.ranking ? [...samples, chosen] : samples;
  const rankings = [...new Set(shapes.map(({ ranking }) => ranking))];
  const [divisions, sizes] = (['partitionDivision', 'workgroupSize'] as const).map((name) =>
    [...new Set(shapes.map((shape) => shape[name]))].sort((a, b) => a - b),
  );
  const channels = { x: 'partitionDivision', y: 'workgroupSize' };
  const grid = sizes.flatMap((workgroupSize) =>
    divisions.map((partitionDivision) => ({ workgroupSize, partitionDivision })),
  );

  return rankings.map((ranking) => {
    const shown = cells.filter((cell) => cell.ranking === ranking);
    return Plot.plot({
      width: Math.floor(width < SIDE_BY_SIDE_WIDTH ? width : width / rankings.length),
      height: 90 + 40 * sizes.length,
      marginTop: 44,
      marginBottom: 44,
      marginLeft: 44,
      style: { fontSize: '12px' },
      ariaLabel: `Heat map of the ${ranking} ranking`,
      x: { type: 'band', domain: divisions, label: 'Keys per invocation', tickSize: 0, padding: 0.06 },
      y: { type: 'band', domain: sizes, reverse: true, tickSize: 0, padding: 0.06 },
      color: { type: 'linear', domain: [1, WORST_RATIO], range: ['#5eead4', '#2b2f66'], clamp: true },
      marks: [
        Plot.cell(grid, { ...channels, fill: 'currentColor', fillOpacity: 0.04, r: 5 }),
        Plot.axisY({ label: `Workgroup size, ${ranking} ranking`, labelAnchor: 'top', tickSize: 0 }),
        Plot.cell(shown, { ...channels, fill: 'ratio', r: 5 }),
        Plot.cell(chosen?.ranking === ranking ? [chosen] : [], {
          ...channels,
          ariaLabel: describe,
          stroke: 'white',
          strokeWidth: 2,
          r: 5,
        }),
        Plot.text(shown, {
          ...channels,
          text: ({ ratio }) => ratio.toFixed(ratio < 10 ? 2 : 0),
          fill: ({ ratio }) => (ratio < (1 + WORST_RATIO) / 2 ? 'black' : 'white'),
        }),
      ],
    });
  });
}
