import { expect, test, vi } from 'vitest';

test('each tile lists the circles whose boxes overlap it, nearest first', async () => {
  let seed = 1;
  vi.spyOn(Math, 'random').mockImplementation(() => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed / 0x7fffffff;
  });
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  const { circles, lists } = await import('../tile-lists/main.js');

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
  expect(log.mock.calls).toEqual([[expect.stringContaining(`${expected.flat().length} pairs in 240 tiles`)]]);
});
