import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, vrdx } from '../../cli/test/run.ts';
import {
  cellsOf,
  expectNoSidewaysScroll,
  hurry,
  keepProfile,
  outcome,
  outlined,
  press,
  useSite,
} from './site.ts';

const open = useSite();

test('Tune can be cancelled, keeps its profile, and downloads one that the CLI takes', async () => {
  const page = await open('tune', hurry);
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
  expect(await outcome(page)).toBe(
    'Done with 1 of 2 workloads, when the time ran out. The profile is kept in this browser.',
  );
  const warnings = await page.innerText('#warnings');
  expect(warnings).toMatch(/ran out before 2\^16 32-bit pairs\..* choose the Full search\./);
  expect(warnings).not.toMatch(/budget/);
  const rows = await cellsOf(page);
  expect([rows[0][0], rows.at(-1)]).toEqual(['2^12 32-bit pairs', earlier[0]]);

  await page.reload();
  await page.locator('#map-plot svg').first().waitFor();
  expect(await cellsOf(page)).toEqual(rows);
  expect(await outlined(page)).toEqual([rows[0][1]]);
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
}, 400_000);
