import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { launch, SITE, serve } from './browser.ts';

/** Bundles a worker of ./workers as an application's build would, into one file. */
async function bundle(name: string) {
  const outDir = mkdtempSync(join(tmpdir(), 'vrdx-bundle-'));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  const { output } = await build({
    configFile: false,
    root: SITE,
    logLevel: 'silent',
    build: {
      outDir,
      rolldownOptions: {
        input: join(SITE, `test/workers/${name}.ts`),
        output: { entryFileNames: 'worker.js' },
      },
    },
  });
  expect(output).toHaveLength(1);
  return { outDir, ...output[0] };
}

async function runWorker(outDir: string) {
  const [site, browser] = await Promise.all([serve(outDir), launch()]);
  onTestFinished(() => Promise.all([browser.close(), site.close()]));
  const page = await browser.newPage();
  await page.goto(`${site.url}worker.js`);
  return page.evaluate(
    () =>
      new Promise((resolve, reject) => {
        const worker = new Worker('worker.js', { type: 'module' });
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
      }),
  );
}

test('a bundle with createSorter is at most 25 kB gzipped, and has nothing from Node', async () => {
  const { code, moduleIds, imports, dynamicImports } = await bundle('sorter');
  expect(code).toContain('@workgroup_size');
  expect(gzipSync(code).length).toBeLessThanOrEqual(25_000);
  expect([...imports, ...dynamicImports]).toEqual([]);
  expect(moduleIds.filter((id) => /node_modules|browser-external|node:/.test(id))).toEqual([]);
  expect(code).not.toMatch(/\b(process|Buffer|require|__dirname)[.(]/);
});

test('that bundle sorts in a worker, on a device with default limits and no features', async () => {
  const { outDir } = await bundle('sorter');
  const keys = Array.from({ length: 1000 }, (_, i) => (i * 7919) % 1000);
  expect(await runWorker(outDir)).toEqual(keys.sort((a, b) => a - b));
});

test('a subset of the conformance suite passes in Chromium', async () => {
  const { outDir } = await bundle('conformance');
  const reports = await runWorker(outDir);
  expect(reports.map(({ subgroups }) => subgroups)).toEqual([true, false]);
  for (const { results } of reports) {
    expect(results.filter(({ error }) => error)).toEqual([]);
    expect(results.length).toBeGreaterThan(0);
    console.log(results);
  }
});
