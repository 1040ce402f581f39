import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { usePage } from '../../apps/web/test/page.ts';

const open = usePage(new URL('../three-particles', import.meta.url));

test('the half of the ball that faces the camera hides the other, from either side', async () => {
  const page = await open();
  /** Mean red less mean blue in the middle. The halves are at 239 and -239, and unsorted they mix to about 0. */
  const redness = async () => {
    const { data } = PNG.sync.read(await page.screenshot({ clip: { x: 84, y: 84, width: 32, height: 32 } }));
    return data.reduce((sum, byte, i) => sum + byte * [1, 0, -1, 0][i % 4], 0) / 32 ** 2;
  };
  await expect.poll(redness, { timeout: 120_000 }).toBeGreaterThan(150);
  // A drag of half the height is half a turn.
  await page.dragAndDrop('canvas', 'canvas', {
    sourcePosition: { x: 50, y: 100 },
    targetPosition: { x: 150, y: 100 },
  });
  await expect.poll(redness, { timeout: 50_000 }).toBeLessThan(-150);
});
