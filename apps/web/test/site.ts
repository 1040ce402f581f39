import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { KERNEL_HASH, PROFILE_VERSION } from '@vrdx/core/internal';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launch, SITE, serve } from './browser.ts';

export const PHONE = { width: 360, height: 740 };

/** `localStorage` as the site left it in format 1, after a search of 32-bit pairs. */
export const RELEASED = JSON.parse(
  readFileSync(new URL('../../../packages/profiles/test/format-1/browser.json', import.meta.url), 'utf8'),
);

/** Serves the built site for one test file. Returns a function that opens a view as a new visitor on a phone. */
export function useSite() {
  let browser: Browser;
  let site: Awaited<ReturnType<typeof serve>>;
  beforeAll(async () => {
    [site, browser] = await Promise.all([serve(join(SITE, 'dist')), launch()]);
  });
  afterAll(() => Promise.all([browser?.close(), site?.close()]));

  /**
   * `prepare` runs in the page before the site does. With `beside`, it is another tab of that page's visitor. The
   * test fails if the page throws or warns.
   */
  return async (view: string, prepare: string | (() => void) = '', beside?: Page) => {
    const context =
      beside?.context() ?? (await browser.newContext({ viewport: PHONE, reducedMotion: 'reduce' }));
    const page = await context.newPage();
    const complaints: string[] = [];
    page.on('pageerror', ({ message }) => complaints.push(message));
    page.on('console', (message) => complaints.push(message.text()));
    onTestFinished(async () => {
      await page.context().close();
      expect(complaints).toEqual([]);
    });
    page.setDefaultTimeout(0);
    if (prepare) await page.addInitScript(prepare);
    await page.goto(`${site.url}#${view}`);
    return page;
  };
}

/** Leaves the browser as Tune would after a search of one workload, with kernels that compile quickly. */
export function keepProfile(page: Page, keyBits: 32 | 64, values: boolean) {
  const device = { backend: 'webgpu', vendor: 'google', architecture: 'swiftshader', device: '', driver: '' };
  const tuning = {
    workgroupSize: 64,
    partitionDivision: 3,
    singleUpTo: 0,
    finishWorkgroupSize: 32,
    finishDivision: 3,
  };
  const evidence = { count: 4096, ms: 1, defaultMs: 2, spread: 0, timer: 'timestamps' };
  const workloads = [{ keyBits, values, minCount: 0, maxCount: 4096, tuning, evidence }];
  const profile = { version: PROFILE_VERSION, kernels: KERNEL_HASH, device, workloads };
  return page.evaluate(
    (entry) => localStorage.setItem('vrdx profile google/swiftshader/', JSON.stringify(entry)),
    { profile, searches: [], warnings: [] },
  );
}

/** Presses Tab until the element has the focus, and then the keys. */
export async function press(page: Page, selector: string, ...keys: string[]) {
  const target = page.locator(selector).filter({ visible: true });
  for (let tabs = 0; !(await target.evaluate((node) => node === document.activeElement)); tabs++) {
    expect(tabs, `Tab reaches ${selector}`).toBeLessThan(30);
    await page.keyboard.press('Tab');
  }
  for (const key of keys) await page.keyboard.press(key);
}

/** Waits for the end of the view's task, and gives its last sentence. */
export const outcome = (page: Page) =>
  page
    .getByRole('status')
    .filter({ hasText: /^(Done|Cancelled|Failed)/ })
    .innerText();

export const cellsOf = (page: Page) =>
  page
    .locator('tbody tr:visible')
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));

export async function expectNoSidewaysScroll(page: Page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PHONE.width);
}

/** The shapes that the heat map outlines. */
export const outlined = (page: Page) =>
  page
    .locator('#map-plot [aria-label^="Your profile"]')
    .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel.split(', ')[1]));

/** For a page: with this clock, a search's time is over at its first look, and it judges only what it knew. */
export function hurry() {
  const now = performance.now.bind(performance);
  performance.now = () => 1000 * now();
}
