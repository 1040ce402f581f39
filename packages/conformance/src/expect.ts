import { VrdxError, type VrdxErrorCode } from '@vrdx/core';

export function expect(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Error(message);
}

export function expectEqual(actual: unknown, expected: unknown, what: string): void {
  const [found, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
  expect(found === wanted, `${what} is ${found}, not ${wanted}`);
}

/** Compares items of `width` words, and describes a difference well enough to start debugging from. */
export function expectWords(actual: Uint32Array, expected: Uint32Array, what: string, width = 1): void {
  expectEqual(actual.length / width, expected.length / width, `the length of ${what}`);
  let wrong = 0;
  let first = -1;
  let last = -1;
  for (let word = 0; word < expected.length; word++) {
    if (actual[word] === expected[word]) continue;
    const item = Math.floor(word / width);
    if (item !== last) wrong++;
    if (first < 0) first = item;
    last = item;
  }
  if (!wrong) return;

  const excerpt = (words: Uint32Array): string =>
    Array.from({ length: Math.min(4, last - first + 1) }, (_, i) =>
      Array.from(words.subarray((first + i) * width, (first + i + 1) * width))
        .map((word) => word.toString(16).padStart(8, '0'))
        .reverse()
        .join(''),
    ).join(' ');
  const content = expected.toSorted();
  const kind = actual.toSorted().every((word, i) => word === content[i]) ? 'misplaced' : 'lost or changed';
  throw new Error(
    `${what}: ${wrong} of ${expected.length / width} ${kind}, at ${first} to ${last}; ` +
      `got ${excerpt(actual)}, expected ${excerpt(expected)}`,
  );
}

export type Codes = VrdxErrorCode | readonly VrdxErrorCode[];
export type Mentions = readonly (string | number)[];

/** The call must fail with one of the codes, in a message that has every one of `mentions`. */
export async function expectRefusal(
  call: () => unknown,
  codes: Codes,
  mentions: Mentions = [],
): Promise<void> {
  const allowed = [codes].flat();
  try {
    await call();
  } catch (error) {
    expect(error instanceof VrdxError && error.name === 'VrdxError', `${error} is not a VrdxError`);
    expect(allowed.includes(error.code), `"${error.message}" has code ${error.code}, not ${allowed}`);
    for (const text of mentions) {
      const found = error.message.replaceAll(',', '').toLowerCase().includes(String(text).toLowerCase());
      expect(found, `"${error.message}" does not mention ${text}`);
    }
    return;
  }
  throw new Error(`the call was accepted; expected ${allowed}`);
}

/** Puts `label` in front of whatever goes wrong in `step`. */
export async function within<T>(label: string, step: () => Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (cause) {
    throw new Error(`${label}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}
