// Loaded into every process of the tests. While a promise is pending, Dawn polls through the global
// setImmediate, and so takes a core that the software driver needs. A short sleep before each poll gives it back.
const SLEEP_MS = 0.2;
const neverChanges = new Int32Array(new SharedArrayBuffer(4));

const calm = new Proxy(setImmediate, {
  apply(schedule, _, [callback, ...rest]) {
    if (!String(callback).includes('[native code]')) return schedule(callback, ...rest);
    return schedule(() => {
      Atomics.wait(neverChanges, 0, 0, SLEEP_MS);
      callback(...rest);
    });
  },
});
Object.assign(globalThis, { setImmediate: calm });
