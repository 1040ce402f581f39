import { expect, test } from 'vitest';
import { ARRAYS } from '../dist/keys.js';
import { gather, referenceOrder } from '../dist/reference.js';
import { shuffled } from '../dist/shuffled.js';

const types = Object.keys(ARRAYS) as (keyof typeof ARRAYS)[];

test.each(types)('the reference sorts shuffled %s keys back into their sequence', (type) => {
  for (const count of [3, 1024, 1500]) {
    const input = shuffled(type, count);
    const keys = new ARRAYS[type](input.words(count, input.placeOf).buffer);
    const order = referenceOrder(keys);
    expect(gather(keys, order)).toEqual(input.words(count, (i) => i));
    for (let i = 1; i < count; i++) expect(input.ties(i - 1, i)).toBe(keys[order[i - 1]] === keys[order[i]]);
  }
});

test.each(types)('a sequence of 2^31 %s keys rises at its ends and through zero', (type) => {
  const input = shuffled(type, 2 ** 31);
  const places = [0, 2 ** 30 - 500, 2 ** 31 - 1000].flatMap((start) =>
    Array.from({ length: 500 }, (_, i) => start + 2 * i),
  );
  const keys = new ARRAYS[type](input.words(places.length, (i) => places[i]).buffer);
  expect([...referenceOrder(keys)]).toEqual([...places.keys()]);
  expect(new Set(input.words(2, (i) => input.placeOf(2 ** 31 - 1 - i))).size).toBeGreaterThan(1);
});
