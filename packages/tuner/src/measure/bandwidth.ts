import type { Backend } from '@vrdx/core';
import { recordBetween } from './timestamps.js';
import { type Input, measure } from './timing.js';
import type { Subject } from './workload.js';

/** Larger than a GPU's caches. A software driver gets less, to stay quick. */
const HARDWARE_BYTES = 2 ** 27;
const SOFTWARE_BYTES = 2 ** 24;
const COPIES = 4;

/** Bytes read plus bytes written per second, in copies between two of the device's buffers. */
export async function copyBandwidth(backend: Backend): Promise<number> {
  const { hardware, limits } = backend.info;
  const size = Math.min(hardware ? HARDWARE_BYTES : SOFTWARE_BYTES, limits.bufferSize);
  const from = await backend.createBuffer(size);
  try {
    const to = await backend.createBuffer(size);
    const copier: Subject = {
      encode: (encoder, { timestampWrites }) =>
        recordBetween(backend, encoder, timestampWrites, () => {
          for (let i = 0; i < COPIES; i++) {
            const [source, target] = i % 2 ? [to, from] : [from, to];
            backend.copy(encoder, { buffer: source, offset: 0, size }, { buffer: target, offset: 0 });
          }
        }),
    };
    const input: Input = { backend, target: { keys: from, count: 0 }, restore() {} };
    const [{ median }] = await measure(input, [copier]).finally(() => to.destroy());
    return (2 * COPIES * size) / (median / 1000);
  } finally {
    from.destroy();
  }
}
