import { mergeProfiles, mergeSearches } from '@vrdx/profiles/merge';
import { parseProfile } from '@vrdx/profiles/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exampleOperation, exampleProfile } from './example.js';

const LAST = 0xffffffff;
const BASE = exampleProfile();
const [ENTRY] = BASE.workloads;
const entry = (minCount: number, count: number, maxCount: number, from: string, values = false) => ({
  ...ENTRY,
  ...{ minCount, maxCount, values, tuning: { from }, evidence: { ...ENTRY.evidence, count } },
});
const merged = (fresh, stored) =>
  mergeProfiles({ ...BASE, workloads: fresh }, { ...BASE, workloads: stored }).workloads;

test.each([
  [
    'a short search leaves the sizes and the sorts that it did not reach',
    [entry(0, 50, 99, 'new')],
    [entry(0, 50, 99, 'old', true), entry(0, 50, 99, 'old'), entry(100, 150, LAST, 'old')],
    [entry(0, 50, 99, 'new'), entry(100, 150, LAST, 'old'), entry(0, 50, 99, 'old', true)],
  ],
  [
    'an entry for all larger counts stops before one that was measured there',
    [entry(0, 50, LAST, 'new')],
    [entry(0, 50, 99, 'old'), entry(100, 150, LAST, 'old')],
    [entry(0, 50, 99, 'new'), entry(100, 150, LAST, 'old')],
  ],
  [
    'a search of one bucket leaves the counts on both sides',
    [entry(100, 150, 199, 'new')],
    [entry(0, 50, LAST, 'old')],
    [entry(0, 50, 99, 'old'), entry(100, 150, 199, 'new'), entry(200, 50, LAST, 'old')],
  ],
  [
    'what was left over gives way to a later search',
    [entry(0, 50, LAST, 'new')],
    [entry(0, 50, 99, 'old'), entry(100, 50, LAST, 'older')],
    [entry(0, 50, LAST, 'new')],
  ],
])('%s', (_, fresh, stored, expected) => {
  expect(merged(fresh, stored)).toEqual(expected);
});

test('whatever is stored, the measured count gets the new tuning, and no count outside its range changes', () => {
  const counts = fc.array(fc.integer({ min: 0, max: 11 }), { minLength: 3, maxLength: 3 });
  const anyEntry = fc.tuple(counts, fc.boolean()).map(([three, values]) => {
    const [minCount, count, maxCount] = three.sort((a, b) => a - b);
    return entry(minCount, count + 1, maxCount + 1, `${three}`, values);
  });
  const covers = (each, values, count) =>
    each.values === values && each.minCount <= count && count <= each.maxCount;
  const tuningAt = (entries, values, count) => entries.find((each) => covers(each, values, count))?.tuning;
  const holds = (measured, stored) => {
    const fresh = { ...measured, tuning: { from: 'new' } };
    const after = parseProfile({ ...BASE, workloads: merged([fresh], stored) }).workloads;
    expect(tuningAt(after, fresh.values, fresh.evidence.count)).toEqual(fresh.tuning);
    for (const values of [false, true]) {
      for (let count = 1; count <= 13; count++) {
        const [before, now] = [stored, after].map((entries) => tuningAt(entries, values, count));
        if (!covers(fresh, values, count)) expect(now).toEqual(before);
        else expect([before ?? now, fresh.tuning]).toContainEqual(now);
      }
    }
  };
  fc.assert(fc.property(anyEntry, fc.array(anyEntry, { maxLength: 5 }), holds), { seed: 1, numRuns: 500 });
});

test('a profile has the kernels of its oldest part', () => {
  const stored = { ...BASE, kernels: 'old' };
  expect(mergeProfiles(BASE, stored)).toEqual(BASE);
  expect(mergeProfiles({ ...BASE, workloads: [entry(0, 50, 99, 'new')] }, stored).kernels).toBe('old');
});

test('an operation takes the place of its own variant alone, and each entry keeps its own kernels', () => {
  const old = (operation: string, variant: string) => ({
    ...exampleOperation(operation, variant),
    kernels: 'old',
  });
  const operations = [old('gather', 'fours'), old('gather', 'words'), old('of a later release', 'fours')];
  const stored = { ...BASE, kernels: 'old', operations };
  const gather = exampleOperation('gather', 'fours', { division: 1 });
  expect(mergeProfiles({ ...BASE, workloads: [], operations: [gather] }, stored)).toEqual({
    ...stored,
    operations: [gather, ...operations.slice(1)],
  });
  expect(mergeProfiles(BASE, stored)).toEqual({ ...BASE, operations });
});

test('each entry keeps its newest search, once', () => {
  const search = (count: number, samples: string) => ({ keyBits: 32, values: false, count, samples });
  const workloads = [entry(0, 50, 99, ''), entry(100, 150, 199, ''), entry(200, 50, LAST, '')];
  const searches = [search(150, 'new'), search(50, 'old'), search(150, 'old'), search(160, 'old')];
  expect(mergeSearches({ ...BASE, workloads }, searches)).toEqual([search(50, 'old'), search(150, 'new')]);
});
