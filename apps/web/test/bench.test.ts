import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { cellsOf, expectNoSidewaysScroll, outcome, press, useSite } from './site.ts';

const open = useSite();

async function runSmallest(page: Page) {
  await page.locator('#largest option').first().waitFor({ state: 'attached' });
  await press(page, '#largest', 'Home');
  await press(page, 'form button', 'Enter');
  return outcome(page);
}

test('Bench plots verified times beside the built-in sort, by keyboard', async () => {
  const page = await open('bench');
  expect(await runSmallest(page)).toBe('Done. Every output was verified.');
  expect(await page.innerText('#device')).toMatch(/swiftshader.*not a GPU/);

  const [[count, ...figures], ...others] = await cellsOf(page);
  expect([count, figures.length, others]).toEqual(['4,096', 5, []]);
  for (const figure of figures) expect(Number.parseFloat(figure)).toBeGreaterThan(0);
  expect(await page.locator('#bench-plot circle').count()).toBe(4);
  expect(await page.innerText('#bench-plot')).toContain('TypedArray.prototype.sort');
  expect(await page.innerText('#bench-note')).toContain('that vrdx ships');
  await expectNoSidewaysScroll(page);

  // From here on, the driver drops all compute work.
  await page.evaluate(() => {
    GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {};
  });
  await press(page, 'form button', 'Enter');
  expect(await outcome(page)).toMatch(/^Failed: The sort of 4096 keys was wrong/);
  expect(await cellsOf(page)).toEqual([]);
});

test('Bench offers only the distributions that the key type has, and can be cancelled', async () => {
  const page = await open('bench');
  const offered = () => page.locator('#distribution option').allTextContents();
  await page.locator('#distribution option').first().waitFor({ state: 'attached' });
  expect(await offered()).not.toContain('normal');
  await page.selectOption('#key-type', 'f32');
  expect(await offered()).toContain('normal');
  await page.selectOption('#key-type', 'u32');

  await press(page, 'form button', 'Enter', 'Enter');
  expect(await outcome(page)).toBe('Cancelled.');
  expect(await page.getByRole('button').allInnerTexts()).toEqual(['Run']);
});
