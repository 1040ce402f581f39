import { execFile } from 'node:child_process';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished } from 'vitest';
import { openDevice } from '../dist/index.js';

/** A device that lasts as long as the current test. */
export async function testDevice() {
  const device = await openDevice();
  onTestFinished(device.destroy);
  return device;
}

export function randomKeys(count, seed = 1) {
  const keys = new Uint32Array(count);
  for (let i = 0, state = seed; i < count; i++) {
    state = Math.imul(state, 1664525) + 1013904223;
    keys[i] = state ^ (state >>> 15);
  }
  return keys;
}

/** `toEqual` takes seconds on large arrays. */
export function expectSame(actual, expected) {
  const bytes = ({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength);
  expect(bytes(actual).compare(bytes(expected)), 'the arrays differ').toBe(0);
}

export async function contentOf(buffer) {
  const words = new Uint32Array(buffer.size / 4);
  await buffer.read(words);
  return words;
}

export async function expectError(work, code, message = /./) {
  const expected = { name: 'VrdxError', code, message: expect.stringMatching(message) };
  await expect((async () => work())()).rejects.toMatchObject(expected);
}

export function detach(array) {
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');

/** Also lets finalizers run. */
export async function collectGarbage() {
  for (let round = 0; round < 2; round++) {
    gc();
    await setImmediate();
  }
}

/** Runs a function in a new process, with the package's exports as its argument. It can use no outer variable. */
export function inProcess(main, { env = {}, entry = new URL('../dist/index.js', import.meta.url) } = {}) {
  const script = `import(${JSON.stringify(entry)}).then((vrdx) => (${main})(vrdx, ${JSON.stringify(entry)}))`;
  const options = { env: { ...process.env, ...env }, timeout: 150_000 };
  return new Promise((resolve) => {
    execFile(process.execPath, ['--expose-gc', '-e', script], options, (error, stdout, stderr) =>
      resolve({ status: error ? (error.signal ?? error.code) : 0, stdout, stderr }),
    );
  });
}
