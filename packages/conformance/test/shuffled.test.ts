import { expect, test } from 'vitest';
import { ARRAYS } from '../dist/keys.js';
import { gather, referenceOrder } from '../dist/reference.js';
import { countInto, shuffled } from '../dist/shuffled.js';

const types = Object.keys(ARRAYS) as (keyof typeof ARRAYS)[];

test.each(types)('the reference sorts shuffled %s keys back into their sequence', (type) => {
  for (const count of [3, 1024, 1500]) {
    const input = shuffled(type, count);
    const positions = countInto(new Uint32Array(count), 0);
    const keys = new ARRAYS[type](input.keysAt(input.toPlaces(positions.slice())).buffer);
    const order = referenceOrder(keys);
    expect(gather(keys, order)).toEqual(input.keysAt(positions));
    for (let i = 1; i < count; i++) expect(input.ties(i - 1, i)).toBe(keys[order[i - 1]] === keys[order[i]]);
  }
});

test.each(types)('a sequence of 2^31 %s keys rises at its ends and through zero', (type) => {
  const input = shuffled(type, 2 ** 31);
  const places = [0, 2 ** 30 - 500, 2 ** 31 - 1000].flatMap((start) =>
    Array.from({ length: 500 }, (_, i) => start + 2 * i),
  );
  const keys = new ARRAYS[type](input.keysAt(Uint32Array.from(places)).buffer);
  expect([...referenceOrder(keys)]).toEqual([...places.keys()]);
  expect(new Set(input.toPlaces(countInto(new Uint32Array(1000), 2 ** 31 - 1, -1))).size).toBe(1000);
});
