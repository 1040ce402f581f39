import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { asPly, asSplat, asSpz, type Splat } from './scenes.ts';
import { expectNoSidewaysScroll, outcome, useSite } from './site.ts';

const open = useSite();

const [LONG, SHORT, TURN] = [Math.exp(-1), Math.exp(-3), Math.PI / 6];
const dot = (center: number[], size: number, color: number[]): Splat => ({
  center,
  scale: [size, size, size],
  turn: 0,
  color,
});
/** A red needle, in front of a blue ball that comes later in the file. Eight specks put the scene at radius 1. */
const SCENE: Splat[] = [
  { center: [0, 0, 0], scale: [LONG, SHORT, SHORT], turn: TURN, color: [1, 0, 0, 0.8] },
  dot([0, 0, -0.5], SHORT, [0, 0, 1, 0.99]),
  dot([0, 0.75, 0], SHORT, [0, 1, 0, 0.99]),
  ...[0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
    dot(
      [1, 2, 4].map((bit) => (i & bit ? 1 : -1) / Math.sqrt(3)),
      0.002,
      [1, 1, 1, 0.1],
    ),
  ),
];

/** Gives the page `look(points)`: the next frame's colours, times opacity, at points of the plane z = 0. */
function spyOnCanvas() {
  const { submit } = GPUQueue.prototype;
  const { getCurrentTexture } = GPUCanvasContext.prototype;
  let painted: HTMLCanvasElement | undefined;
  let waiting: ((canvas: HTMLCanvasElement) => void) | undefined;
  GPUCanvasContext.prototype.getCurrentTexture = function () {
    painted = this.canvas;
    return getCurrentTexture.call(this);
  };
  GPUQueue.prototype.submit = function (commands) {
    submit.call(this, commands);
    if (painted) waiting?.(painted);
    painted = undefined;
  };
  window.look = (points) =>
    new Promise((resolve) => {
      waiting = (canvas) => {
        waiting = undefined;
        const { width, height } = canvas;
        const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
        copy.fillRect(0, 0, width, height);
        copy.drawImage(canvas, 0, 0);
        const pixels = (1.25 * Math.min(width, height)) / (6 * 0.985 ** 18);
        const at = ([x, y]) => copy.getImageData(width / 2 + x * pixels, height / 2 - y * pixels, 1, 1).data;
        resolve(points.map((point) => [...at(point).subarray(0, 3)].map((byte) => byte / 255)));
      };
    });
}

async function drop(page: Page, ...files: [name: string, bytes: Buffer][]) {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of files) transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    files.map(([name, bytes]) => [name, [...bytes]]),
  );
  await page.dispatchEvent('canvas', 'drop', { dataTransfer });
}

/** Compares the picture with the Gaussians' own values. */
async function expectScene(page: Page, sorted = true) {
  const along = (distance: number, angle = TURN) => [distance * Math.cos(angle), distance * Math.sin(angle)];
  const expected = [
    [along(0), sorted ? [0.8, 0, 0.2] : [0, 0, 0.99]],
    [along(LONG), [0.8 * Math.exp(-0.5), 0, 0]],
    [along(-2 * LONG), [0.8 * Math.exp(-2), 0, 0]],
    [along(LONG, -TURN), [0, 0, 0]],
    [along(0.75, Math.PI / 2), [0, 0.99, 0]],
    [along(0.75, -Math.PI / 2), [0, 0, 0]],
  ];
  const points = expected.map(([point]) => point);
  expect(await page.evaluate((points) => window.look(points), points)).toEqual(
    expected.map(([, color]) => color.map((channel) => expect.closeTo(channel, 0.9))),
  );
}

test("a visitor's scene is drawn as Gaussians, back to front, and a bad file leaves it there", async () => {
  const page = await open('demo', spyOnCanvas);
  const requests: string[] = [];
  page.on('request', (request) => requests.push(`${request.method()} ${request.url()}`));
  await page.evaluate(() => window.look([]));
  // This drag turns the camera to look along z.
  await page.dragAndDrop('canvas', 'canvas', {
    sourcePosition: { x: 50, y: 131 },
    targetPosition: { x: 100, y: 100 },
  });

  await drop(page, ['<b>needle</b>.ply', asPly(SCENE)]);
  expect(await outcome(page)).toBe('Done: <b>needle</b>.ply has 11 splats.');
  await expectScene(page);
  await page.uncheck('#sorting');
  await expectScene(page, false);
  await page.check('#sorting');
  expect([await page.innerText('#count-text'), await page.isDisabled('#count')]).toEqual(['11', true]);

  await drop(page, [`${'long'.repeat(30)}.ply`, asPly(SCENE).subarray(0, -1)]);
  expect(await outcome(page)).toMatch(/^Failed to open long.*cut short/);
  await expectNoSidewaysScroll(page);
  await drop(page, ['huge.spz', asSpz(SCENE, 2 ** 31)]);
  expect(await outcome(page)).toMatch(/^Failed.*2,147,483,648 splats, and this device can draw [\d,]+\.$/);
  await drop(page, ['a.splat', asSplat(SCENE)], ['b.splat', asSplat(SCENE)]);
  expect(await outcome(page)).toMatch(/^Failed.*one at a time/);
  await page.evaluate(() => {
    GPUDevice.prototype.popErrorScope = ((pop) =>
      function () {
        GPUDevice.prototype.popErrorScope = pop;
        return pop.call(this).then(() => new GPUOutOfMemoryError(''));
      })(GPUDevice.prototype.popErrorScope);
  });
  await drop(page, ['one.splat', asSplat(SCENE.slice(0, 2))]);
  expect(await outcome(page)).toMatch(/^Failed.*no room for 2 splats/);
  await expectScene(page);

  await page.getByRole('button', { name: 'Close' }).click();
  expect([await page.innerText('#count-text'), await page.isDisabled('#count')]).toEqual(['8,192', false]);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.click('#open-scene')]);
  await chooser.setFiles({ name: 'needle.splat', mimeType: '', buffer: asSplat(SCENE) });
  expect(await outcome(page)).toMatch(/^Done/);
  await expectScene(page);
  await drop(page, ['needle.spz', asSpz(SCENE)]);
  expect(await outcome(page)).toMatch(/^Done: needle.spz/);
  await expectScene(page);

  // With a reader that never arrives, a load lasts until it is cancelled.
  await page.route(/load\.worker/, () => {});
  await drop(page, ['one.splat', asSplat(SCENE.slice(0, 2))]);
  expect(await page.getByRole('progressbar').isVisible()).toBe(true);
  await page.getByRole('button', { name: 'Cancel' }).click();
  expect([await outcome(page), await page.getByRole('progressbar').isVisible()]).toEqual([
    'Cancelled.',
    false,
  ]);
  await expectScene(page);
  expect(requests.filter((request) => !/^GET http:\/\/127[\d.:]+\/[\w/.-]+$/.test(request))).toEqual([]);
});
