import { vi } from 'vitest';

/** Runs an example for Node with seeded random numbers. Gives its exports, and the lines that it `printed`. */
export async function runExample(name: string) {
  let seed = 1;
  // Not a spy, which would keep every call.
  const { random } = Math;
  Math.random = () => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed / 0x7fffffff;
  };
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  try {
    return { ...(await import(`../${name}/main.js`)), printed: log.mock.calls.flat() };
  } finally {
    Math.random = random;
    log.mockRestore();
  }
}
