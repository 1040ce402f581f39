import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { onTestFinished } from 'vitest';
import { launch, SITE, serve } from './browser.ts';

/** Bundles a worker of ./workers as an application's build would. `atOnce` are the files that it starts with. */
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
  const atOnce = output.filter(({ fileName }) => ['worker.js', ...output[0].imports].includes(fileName));
  return { outDir, output, atOnce, code: atOnce.map(({ code }) => code).join('\n') };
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
