import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Browser } from 'playwright-core';
import { build } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launch, serve } from './browser.ts';

/**
 * Builds and serves the index.html of a folder for one test file. Returns a function that opens it. The test fails if
 * the page throws, or prints anything but what is `expected`.
 */
export function usePage(folder: URL) {
  const outDir = mkdtempSync(join(tmpdir(), 'vrdx-page-'));
  let browser: Browser;
  let site: Awaited<ReturnType<typeof serve>>;
  beforeAll(async () => {
    const root = fileURLToPath(folder);
    await build({ configFile: false, root, logLevel: 'silent', build: { outDir, minify: false } });
    [site, browser] = await Promise.all([serve(outDir), launch()]);
  });
  afterAll(async () => {
    await Promise.all([browser?.close(), site?.close()]);
    rmSync(outDir, { recursive: true });
  });

  return async (expected?: RegExp) => {
    const page = await browser.newPage({ viewport: { width: 200, height: 200 } });
    const complaints: string[] = [];
    page.on('pageerror', ({ message }) => complaints.push(message));
    page.on('console', (message) => complaints.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(complaints.filter((text) => !expected?.test(text))).toEqual([]);
    });
    page.setDefaultTimeout(0);
    await page.goto(site.url);
    return page;
  };
}
