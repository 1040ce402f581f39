import { expect, test } from 'vitest';
import { OPERATIONS } from '../dist/catalog.js';
import { DOCS, nodeOn, sampleIn } from './helpers.js';

const MULTIPLES = Array.from({ length: 333 }, (_, i) => 3 * (i + 1));

test.each([
  ['with subgroups', 'lavapipe-8', 'openDevice()'],
  ['with none', 'lavapipe-8', 'openDevice({ defaults: true })'],
  ['that lies about them', 'lavapipe-lying', 'openDevice()'],
])('the stream compaction runs as it is printed, on a device %s', async (_, driver, open) => {
  const script = `${sampleIn('ts').replace('openDevice()', open)}console.log(kept.join());`;
  const [message, list] = (await nodeOn(driver, ['--input-type=module', '-e', script])).split('\n');
  expect(DOCS).toContain(`prints \`${message}\``);
  // A stable sort by workgroup leaves any disorder inside one.
  const workgroupOf = (item: number) => Math.floor((item - 1) / 128);
  const kept = list.split(',').map(Number);
  expect(kept.toSorted((a, b) => workgroupOf(a) - workgroupOf(b))).toEqual(MULTIPLES);
});

test('every operation is documented', () => {
  expect(OPERATIONS.filter((name) => !DOCS.includes(`\`${name}\``))).toEqual([]);
});
