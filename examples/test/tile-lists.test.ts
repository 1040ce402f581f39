import { expect, test } from 'vitest';
import { runExample } from './run.ts';

test('each tile lists the circles whose boxes overlap it, nearest first', async () => {
  const { circles, lists, printed } = await runExample('tile-lists');

  const overlaps = (center, radius, tile) => center + radius > 16 * tile && center - radius < 16 * tile + 16;
  const expected = Array.from({ length: 240 }, (_, tile) =>
    [...circles.keys()]
      .filter((i) => {
        const [x, y, radius] = circles[i];
        return overlaps(x, radius, tile % 20) && overlaps(y, radius, Math.floor(tile / 20));
      })
      .sort((a, b) => circles[a][3] - circles[b][3]),
  );
  expect(expected.flat().length).toBeGreaterThan(3 * circles.length);
  expect(lists).toEqual(expected);
  expect(printed).toEqual([expect.stringContaining(`${expected.flat().length} pairs in 240 tiles`)]);
});
