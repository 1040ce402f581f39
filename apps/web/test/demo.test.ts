import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { expectNoSidewaysScroll, press, useSite } from './site.ts';

const open = useSite();

/** Gives the page `nextFrame()`, which copies the renderer's buffers and the canvas at the end of a frame. */
function spyOnFrames() {
  const buffers = {};
  const { createBuffer } = GPUDevice.prototype;
  const { beginRenderPass, beginComputePass } = GPUCommandEncoder.prototype;
  const { submit } = GPUQueue.prototype;
  let device: GPUDevice;
  let passes: string[];
  let painted = false;
  let waiting: ((frame: object) => void) | undefined;
  GPUDevice.prototype.createBuffer = function (descriptor) {
    if (!['depths', 'order', 'draw'].includes(descriptor.label)) return createBuffer.call(this, descriptor);
    device = this;
    buffers[descriptor.label] = createBuffer.call(this, {
      ...descriptor,
      usage: descriptor.usage | GPUBufferUsage.COPY_SRC,
    });
    return buffers[descriptor.label];
  };
  GPUCommandEncoder.prototype.beginComputePass = function (descriptor) {
    this.passes = [...(this.passes ?? []), descriptor?.label ?? 'cull'];
    const pass = beginComputePass.call(this, descriptor);
    if (descriptor?.timestampWrites) {
      // On Apple's GPUs, a pass with no dispatch would write no timestamps.
      pass.end = () => console.error('A timed pass is empty.');
      pass.dispatchWorkgroups = (...size) => {
        delete pass.end;
        GPUComputePassEncoder.prototype.dispatchWorkgroups.apply(pass, size);
      };
    }
    return pass;
  };
  GPUCommandEncoder.prototype.beginRenderPass = function (descriptor) {
    [passes, painted] = [[...this.passes, 'draw'], true];
    return beginRenderPass.call(this, descriptor);
  };
  const read = async ([name, buffer]) => {
    const copy = device.createBuffer({
      size: buffer.size,
      usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
    });
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(buffer, copy);
    submit.call(device.queue, [encoder.finish()]);
    await copy.mapAsync(GPUMapMode.READ);
    // Positive floats compare as their bits do.
    return [name, [...new Uint32Array(copy.getMappedRange())]];
  };
  GPUQueue.prototype.submit = function (commands) {
    submit.call(this, commands);
    if (painted && waiting) {
      const frame = { passes, picture: document.querySelector('canvas').toDataURL() };
      waiting(
        Promise.all(Object.entries(buffers).map(read)).then((words) => ({
          ...frame,
          ...Object.fromEntries(words),
        })),
      );
      waiting = undefined;
    }
    painted = false;
  };
  window.loseDevice = () => device.destroy();
  window.nextFrame = () =>
    new Promise((resolve) => {
      waiting = resolve;
    });
}

const nextFrame = (page: Page) => page.evaluate(() => window.nextFrame());

/** Checks that the frame drew each survivor once, farthest first. Returns their number. */
function expectSorted({ passes, draw: [, survivors], order, depths }) {
  expect(passes).toEqual(['cull', 'vrdx', 'vrdx', 'draw']);
  const expected = [...depths.keys()].filter((i) => depths[i]).sort((a, b) => depths[b] - depths[a]);
  expect(survivors).toBe(expected.length);
  expect(order.slice(0, survivors)).toEqual(expected);
  expect(new Set(depths).size).toBeGreaterThan(survivors / 2);
  return survivors;
}

test('the demo culls, compacts, sorts and draws in one encoder, and obeys the keyboard and the pointer', async () => {
  const page = await open('demo', spyOnFrames);
  const whole = await nextFrame(page);
  expect(whole.order).toHaveLength(8192);
  expectSorted(whole);
  for (const step of ['cull', 'compact', 'sort', 'draw']) {
    await page.locator(`#${step}-time`, { hasText: /[1-9].* ms$/ }).waitFor();
  }
  await page.locator('#preparing').waitFor({ state: 'hidden' });
  await expectNoSidewaysScroll(page);

  await press(page, '#count', 'ArrowLeft');
  expect(await page.innerText('#count-text')).toBe('4,096');
  const fewer = await nextFrame(page);
  expect(fewer.order).toHaveLength(4096);

  await press(page, '#zoom', 'End');
  const close = await nextFrame(page);
  expect(expectSorted(close)).toBeLessThan(0.75 * expectSorted(fewer));
  await press(page, '#zoom', 'Home');
  const far = await nextFrame(page);
  expect(expectSorted(far)).toBe(4096);

  await press(page, '#sorting', 'Space');
  const unsorted = await nextFrame(page);
  expect(unsorted.passes).toEqual(['cull', 'vrdx', 'draw']);
  expect(unsorted.picture).not.toBe(far.picture);
  expect(await page.innerText('#sort-time')).toBe('off');
  await press(page, '#sorting', 'Space');
  expect((await nextFrame(page)).depths).toEqual(far.depths);

  // A slider keeps the arrows to itself. Elsewhere they turn the camera, with no need to focus the canvas.
  await press(page, '#zoom', 'ArrowLeft');
  expect((await nextFrame(page)).depths).toEqual(far.depths);
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.press('ArrowRight');
  const turned = await nextFrame(page);
  expectSorted(turned);
  expect(turned.depths).not.toEqual(far.depths);

  await page.dragAndDrop('canvas', 'canvas', {
    sourcePosition: { x: 50, y: 100 },
    targetPosition: { x: 90, y: 160 },
  });
  expect((await nextFrame(page)).depths).not.toEqual(turned.depths);

  await page.evaluate(() => window.loseDevice());
  await page.getByRole('heading', { name: 'The device was lost' }).waitFor();
});
