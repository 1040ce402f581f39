import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, vrdx } from '../../cli/test/run.ts';
import { cellsOf, expectNoSidewaysScroll, keepProfile, outcome, press, useSite } from './site.ts';

const open = useSite();

test('Tune can be cancelled, keeps its profile, and downloads one that the CLI takes', async () => {
  // With a fast clock, the time budget ends before 2^16 keys, each sort of which takes SwiftShader a second.
  const page = await open('tune', () => {
    const now = performance.now.bind(performance);
    performance.now = () => 10 * now();
  });
  const start = async () => {
    await press(page, '#tune-start', 'Enter');
    await page
      .getByRole('status')
      .filter({ hasText: /^Tuning 2\^12 32-bit pairs/ })
      .waitFor();
    expect(await page.getByRole('progressbar').isVisible()).toBe(true);
  };
  await keepProfile(page, 64, false);
  await page.reload();
  await page.locator('#profile').waitFor();
  const earlier = await cellsOf(page);
  expect(earlier).toEqual([['2^12 64-bit keys', '64 × 3', '2', '1', '+100%']]);
  await press(page, '#workloads', 'ArrowDown');
  await start();
  await page.keyboard.press('Enter');
  expect(await outcome(page)).toBe('Cancelled.');
  expect(await cellsOf(page)).toEqual(earlier);

  await start();
  expect(await outcome(page)).toBe('Done. The profile is kept in this browser.');
  const rows = await cellsOf(page);
  expect([rows[0][0], rows.at(-1)]).toEqual(['2^12 32-bit pairs', earlier[0]]);

  await page.reload();
  await page.locator('#map-plot svg').first().waitFor();
  expect(await cellsOf(page)).toEqual(rows);
  expect(await page.locator('#map-plot text').allTextContents()).toContain('1.00');
  await expectNoSidewaysScroll(page);

  const [download] = await Promise.all([page.waitForEvent('download'), press(page, '#download', 'Enter')]);
  const options = { cwd: scratch(), env: { VRDX_HOME: scratch() } };
  const file = join(options.cwd, download.suggestedFilename());
  await download.saveAs(file);
  const profile = JSON.parse(readFileSync(file, 'utf8'));
  expect(profile.workloads).toHaveLength(rows.length);
  const imported = await vrdx(['profile', 'import', file, '--json'], options);
  expect(imported).toMatchObject({ code: 0, stderr: '' });
  expect(JSON.parse(readFileSync(JSON.parse(imported.stdout).path, 'utf8'))).toEqual(profile);

  await press(page, '#forget', 'Enter');
  expect(await page.isVisible('#profile')).toBe(false);
  expect(await page.evaluate(() => [localStorage.length, document.activeElement.id])).toEqual([
    0,
    'tune-start',
  ]);
}, 400_000);

test.for(['{"profile":', '{"profile":{"version":1},"searches":[],"warnings":[]}'])(
  'a damaged entry in the browser counts as none: %s',
  async (entry) => {
    const page = await open(
      'tune',
      `Storage.prototype.getItem = () => { window.asked = true; return '${entry}'; }`,
    );
    await page.waitForFunction(() => window.asked);
    expect(await page.getByRole('button').allInnerTexts()).toEqual(['Tune']);
  },
);
