// The top-k of jax-js, on our own WebGPU device.
import type * as Jax from '@jax-js/jax';
import type { Backend } from '@vrdx/core';
import { measure, recordBetween, type Subject, type Timing, unchangedInput } from '@vrdx/tuner/measure';
import type { WebgpuBackend } from '@vrdx/webgpu/backend';

/** While there is one, jax-js records into it and submits nothing, so that the host's cost is not timed. */
let shared: GPUCommandEncoder | undefined;
/** Buffers that it has let go of, but that recorded commands still use. */
const retired: (() => void)[] = [];

/** `target` with some members replaced. Dawn's methods need the real object as `this`. */
function patched<T extends object>(target: T, patch: Partial<Record<keyof T, unknown>>): T {
  return new Proxy(target, {
    get(_, name) {
      const value = name in patch ? patch[name as keyof T] : target[name as keyof T];
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}

function recordingInto(device: GPUDevice): GPUDevice {
  return patched(device, {
    createCommandEncoder: () => (shared ? patched(shared, { finish() {} }) : device.createCommandEncoder()),
    queue: patched(device.queue, {
      submit: (list: GPUCommandBuffer[]) => shared || device.queue.submit(list),
    }),
    createBuffer(descriptor: GPUBufferDescriptor) {
      const buffer = device.createBuffer(descriptor);
      const destroy = buffer.destroy.bind(buffer);
      return Object.defineProperty(buffer, 'destroy', { value: () => retired.push(destroy) });
    },
  });
}

let loaded: Promise<typeof Jax> | undefined;

/** It asks `navigator` for a device, once. */
async function load(device: GPUDevice): Promise<typeof Jax> {
  const adapter = {
    limits: device.limits,
    features: device.features,
    requestDevice: () => recordingInto(device),
  };
  const value = { userAgent: '', gpu: { requestAdapter: () => adapter } };
  Object.defineProperty(globalThis, 'navigator', { value, configurable: true });
  const jax = await import('@jax-js/jax');
  await jax.init('webgpu');
  jax.defaultDevice('webgpu');
  return jax;
}

/**
 * Times `lax.topK` on rows of f32 keys, and rejects unless it finds the keys that are `expected`. Every call of a
 * process must name the same backend.
 */
export async function measureJaxTopK(
  backend: Backend,
  words: Uint32Array,
  rowLength: number,
  expected: Uint32Array,
): Promise<Timing> {
  loaded ??= load((backend as WebgpuBackend).device);
  const { lax, numpy } = await loaded;
  const rows = words.length / rowLength;
  const k = expected.length / rows;
  const floats = new Float32Array(words.buffer as ArrayBuffer, words.byteOffset, words.length);
  const keys = numpy.array(floats, { shape: [rows, rowLength] });
  let outputs: Jax.Array[] = [];
  const subject: Subject = {
    encode(encoder, { timestampWrites }) {
      for (const output of outputs) output.dispose();
      shared = encoder as GPUCommandEncoder;
      try {
        recordBetween(backend, encoder, timestampWrites, () => {
          outputs = lax.topK(keys.ref, k);
          // Its arrays are lazy: this records their work.
          for (const output of outputs) output.ref.gpuBufferSync();
        });
      } finally {
        shared = undefined;
      }
    },
  };
  try {
    const input = unchangedInput(backend, { count: words.length });
    const [timing] = await measure(input, [subject], { warmupMs: 2, maxIterations: 5 });
    const [found, at] = await Promise.all(outputs.map((output) => output.data()));
    const right = new Float32Array(expected.slice().buffer);
    const wrong = right.findIndex(
      (key, i) => key !== found[i] || key !== floats[Math.floor(i / k) * rowLength + at[i]],
    );
    if (wrong >= 0) throw new Error(`Wrong output at ${wrong}.`);
    return timing;
  } finally {
    keys.dispose();
    for (const destroy of retired.splice(0)) destroy();
  }
}
