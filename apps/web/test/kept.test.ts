import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { cellsOf, keepProfile, outcome, outlined, press, RELEASED, useSite } from './site.ts';

const open = useSite();

const KEY = 'vrdx profile google/swiftshader/';

const storedIn = (page: Page) => page.evaluate((key) => JSON.parse(localStorage.getItem(key)), KEY);

/** Stores the entry as another tab would, and waits until the page shows it. */
async function store(page: Page, entry: object) {
  const tab = await open('bench', '', page);
  await tab.evaluate(([key, text]) => localStorage.setItem(key, text), [KEY, JSON.stringify(entry)]);
  await page.locator('#profile').waitFor();
  await tab.close();
}

async function openTune(prepare?: string | (() => void), beside?: Page) {
  const page = await open('tune', prepare, beside);
  await page.waitForFunction(() => document.getElementById('forget').onclick);
  return page;
}

/**
 * A device with no timestamps, on which a sort of 2^12 keys takes 10 s in tiles of 64 × 3, and 30 s in any
 * other. So a search has time only for what it knew at its start.
 */
function slowDefault() {
  let [now, recorded] = [0, 0];
  performance.now = () => now;
  const wrap = (prototype, name, first) => {
    const original = prototype[name];
    prototype[name] = function (...args) {
      first(this, ...args);
      return original.apply(this, args);
    };
  };
  wrap(GPUAdapter.prototype, 'requestDevice', (_, descriptor) => {
    descriptor.requiredFeatures = descriptor.requiredFeatures.filter((name) => name !== 'timestamp-query');
  });
  wrap(GPUComputePassEncoder.prototype, 'dispatchWorkgroups', (pass, workgroups) => {
    pass.fast ||= workgroups === Math.ceil(2 ** 12 / (64 * 3));
  });
  wrap(GPUComputePassEncoder.prototype, 'end', (pass) => {
    recorded += pass.fast ? 10_000 : 30_000;
  });
  wrap(GPUQueue.prototype, 'submit', () => {
    [now, recorded] = [now + recorded, 0];
  });
}

test('a quick search keeps an earlier winner, the sizes that it did not reach, and what another tab stored', async () => {
  const page = await openTune(slowDefault);
  const other = await openTune('', page);
  await keepProfile(other, 32, true);
  await page.locator('#profile').waitFor();
  const earlier = await storedIn(other);
  const [small] = earlier.profile.workloads;
  const large = {
    ...small,
    minCount: 2 ** 14 + 1,
    maxCount: 2 ** 18,
    evidence: { ...small.evidence, count: 2 ** 16 },
  };

  await page.selectOption('#workloads', 'splats');
  await page.click('#tune-start');
  await page.getByText(/^Tuning 2\^12/).waitFor();
  // Both arrive after this search has begun, and the kernels have changed since they were measured.
  const workloads = [small, large, { ...small, keyBits: 64 }];
  await other.evaluate(
    ([key, text]) => localStorage.setItem(key, text),
    [KEY, JSON.stringify({ ...earlier, profile: { ...earlier.profile, kernels: 'old', workloads } })],
  );
  await other.click('#tune-start');
  expect(await other.innerText('#tune-status')).toMatch(/^Waiting for any search in another tab/);
  await other.click('#tune-start');
  expect(await outcome(other)).toBe('Cancelled.');

  expect(await outcome(page)).toMatch(/^Done with 1 of 2 workloads.*kept in this browser/);
  const rows = [
    ['2^12 32-bit pairs', '64 × 3', '30,000', '10,000', '+200%'],
    ['2^16 32-bit pairs', '64 × 3', '2', '1', '+100%'],
    ['2^12 64-bit pairs', '64 × 3', '2', '1', '+100%'],
  ];
  expect(await cellsOf(page)).toEqual(rows);
  await other.getByText('+200%').waitFor();
  expect(await cellsOf(other)).toEqual(rows);

  await press(other, '#forget', 'Enter');
  await page.locator('#profile').waitFor({ state: 'hidden' });
  expect(await page.innerText('#tune-view')).not.toMatch(/is kept|Tuning space/);
}, 400_000);

test('Forget empties the storage, and Undo brings all back, beside what was stored since', async () => {
  const page = await openTune();
  const entry = JSON.parse(RELEASED[KEY]);
  await store(page, entry);
  const rows = await cellsOf(page);

  await page.dblclick('#forget');
  expect(await page.getByRole('button').allInnerTexts()).toEqual(['Tune', 'Undo']);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await page.click('#undo');
  expect(await storedIn(page)).toEqual(entry);

  await press(page, '#forget', 'Enter');
  await keepProfile(page, 64, false);
  // The focus has gone to Undo.
  await page.keyboard.press('Enter');
  expect(await cellsOf(page)).toEqual([...rows, ['2^12 64-bit keys', '64 × 3', '2', '1', '+100%']]);
});

test("the map outlines the table's shape, also where another led the first round", async () => {
  const page = await openTune();
  await keepProfile(page, 32, true);
  const entry = await storedIn(page);
  entry.profile.workloads[0].tuning.ranking = 'barrier';
  const samples = [{ ranking: 'subgroup', workgroupSize: 128, partitionDivision: 8, ms: 0.5 }];
  await store(page, { ...entry, searches: [{ keyBits: 32, values: true, count: 4096, samples }] });
  await page.locator('#map-plot svg').first().waitFor();
  expect([await outlined(page), (await cellsOf(page))[0][1]]).toEqual([['64 × 3'], '64 × 3']);
});

test('what the site stored in format 1 opens whole', async () => {
  const page = await openTune(`Object.assign(localStorage, ${JSON.stringify(RELEASED)})`);
  const { profile, searches } = JSON.parse(RELEASED[KEY]);
  expect((await cellsOf(page)).map(([, shape]) => shape)).toEqual(
    profile.workloads.map(({ tuning }) => `${tuning.workgroupSize} × ${tuning.partitionDivision}`),
  );
  expect(await page.locator('#search option').count()).toBe(searches.length);
  expect(await page.innerText('#profile')).not.toMatch(/budget/);
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#download')]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8'))).toMatchObject(profile);
});

test.for(['{"profile":', '{"profile":{"version":99},"searches":[],"warnings":[]}'])(
  'an entry that cannot be read counts as none, and is never overwritten: %s',
  async (text) => {
    const page = await openTune();
    await store(page, JSON.parse(RELEASED[KEY]));
    await page.click('#forget');
    await page.evaluate(([key, value]) => localStorage.setItem(key, value), [KEY, text]);
    const other = await openTune('', page);
    expect(await other.getByRole('button').allInnerTexts()).toEqual(['Tune']);
    await page.click('#undo');
    expect(await page.evaluate(() => Object.values(localStorage))).toContain(text);
    expect(await storedIn(page)).toEqual(JSON.parse(RELEASED[KEY]));
  },
);

test('a damaged heat map costs no tuning', async () => {
  const page = await openTune();
  const { profile } = JSON.parse(RELEASED[KEY]);
  await store(page, { profile, searches: [{ samples: null }] });
  expect([(await cellsOf(page)).length, await page.isVisible('#map')]).toEqual([
    profile.workloads.length,
    false,
  ]);
});

test('where storage and locks are denied, a search still starts', async () => {
  const page = await openTune(() => {
    const denied = new DOMException('Denied.', 'SecurityError');
    // Ends the search at its first step, before any slow compile.
    GPUDevice.prototype.createShaderModule = () => {
      throw new Error('It started');
    };
    LockManager.prototype.request = () => Promise.reject(denied);
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw denied;
      },
    });
  });
  await page.click('#tune-start');
  expect(await outcome(page)).toMatch(/^Failed: .*It started/);
});

test('what a full storage refuses stays on the page, to be downloaded', async () => {
  const page = await openTune(`Object.assign(localStorage, ${JSON.stringify(RELEASED)})`);
  const rows = await cellsOf(page);
  await page.click('#forget');
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('Full.', 'QuotaExceededError');
    };
  });
  await page.click('#undo');
  expect([await storedIn(page), await cellsOf(page)]).toEqual([null, rows]);
});
