import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished } from 'vitest';
import { launch, SITE, serve } from './browser.ts';

/** Bundles a worker of ./workers as an application's build would, into one file. */
export async function bundle(name: string) {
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

export async function runWorker(outDir: string) {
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
