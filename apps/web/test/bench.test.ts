import { expect, test } from 'vitest';
import { cellsOf, expectNoSidewaysScroll, outcome, press, RELEASED, useSite } from './site.ts';

const open = useSite();

test('Bench plots verified times beside the built-in sort, by keyboard, and shows none that is wrong', async () => {
  const page = await open('bench');
  const run = async (...keys: string[]) => {
    await press(page, 'form button', 'Enter', ...keys);
    return outcome(page);
  };
  await page.locator('#largest option').first().waitFor({ state: 'attached' });
  // A profile of format 1 must go on tuning the sort.
  await page.evaluate((entries) => void Object.assign(localStorage, entries), RELEASED);
  await press(page, '#largest', 'Home');
  // The second click of the two falls on Cancel.
  await page.dblclick('form button:visible');
  expect(await outcome(page)).toBe('Done. Every output was verified.');
  expect(await page.locator('th:visible').allTextContents()).toEqual([
    'Count',
    'Keys, ms',
    'Pairs, ms',
    'Array, ms',
    'Built-in, ms',
    'Speed-up',
  ]);
  expect(await page.innerText('#device')).toMatch(/swiftshader.*not a GPU/);

  const [[count, ...figures], ...others] = await cellsOf(page);
  expect([count, figures.length, others]).toEqual(['4,096', 5, []]);
  for (const figure of figures) expect(Number.parseFloat(figure)).toBeGreaterThan(0);
  expect(await page.locator('#bench-plot circle').count()).toBe(4);
  expect(await page.innerText('#bench-plot')).toContain('TypedArray.prototype.sort');
  expect(await page.innerText('#bench-note')).toContain('your profile from Tune where it applies');
  await expectNoSidewaysScroll(page);

  await press(page, '#largest', 'End');
  expect(await run('Enter')).toBe('Cancelled.');
  // A key that is held down presses once.
  for (let i = 0; i < 2; i++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  expect(await page.getByRole('status').innerText()).toMatch(/^Timing/);
  expect(await run()).toBe('Cancelled.');
  expect(await page.getByRole('button').allInnerTexts()).toEqual(['Run']);

  // From here on, the driver drops all compute work.
  await page.evaluate(() => {
    GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {};
  });
  expect(await run()).toMatch(/^Failed: The sort of 4096 keys was wrong/);
  expect(await cellsOf(page)).toEqual([]);
});

test('Bench offers only the distributions that the key type has', async () => {
  const page = await open('bench');
  const offered = () => page.locator('#distribution option').allTextContents();
  await page.locator('#distribution option').first().waitFor({ state: 'attached' });
  expect(await offered()).not.toContain('normal');
  await page.selectOption('#key-type', 'f32');
  expect(await offered()).toContain('normal');
});
