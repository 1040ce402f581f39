import { expect, test } from 'vitest';
import { bundle, runWorker } from './worker.ts';

test('a subset of the conformance suite passes in Chromium, with and without subgroups', async () => {
  const { outDir } = await bundle('conformance');
  const [best, least] = await runWorker(outDir);
  expect([best.subgroups, least.subgroups]).toEqual([true, false]);
  expect([...best.results, ...least.results].filter(({ error }) => error !== undefined)).toEqual([]);

  const areasOf = ({ results }) => results.map(({ name }) => name.split('/')[0]);
  const areas = ['single', 'plain', 'adaptive', 'reuse', 'host', 'timestamps'];
  expect(areasOf(best)).toEqual(expect.arrayContaining(areas));
  expect(areasOf(least)).toContain('plain');
}, 400_000);
