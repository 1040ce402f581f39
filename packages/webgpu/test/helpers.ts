import { openDevice } from '@vrdx/webgpu/node';
import { expect, onTestFinished } from 'vitest';

/** Short kernels, which compile quickly. Up to 320 keys take one dispatch. */
export const SMALL = { workgroupSize: 64, partitionDivision: 3, finishWorkgroupSize: 64, finishDivision: 5 };

/** A device for one test, which fails if WebGPU reports an error that vrdx did not catch. */
export async function testDevice(options?) {
  const device = await openDevice(options);
  device.pushErrorScope('validation');
  onTestFinished(async () => {
    const error = await device.popErrorScope();
    device.destroy();
    expect(error?.message).toBeUndefined();
  });
  return device;
}

/** The same device, with some members replaced. To vrdx it is a new one. */
export function altered(device: GPUDevice, members: object): GPUDevice {
  return new Proxy(device, {
    get(_, name) {
      if (name in members) return members[name];
      return typeof device[name] === 'function' ? device[name].bind(device) : device[name];
    },
  });
}

export function randomKeys(count: number, seed = 1) {
  const keys = new Uint32Array(count);
  for (let i = 0, state = seed; i < count; i++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    keys[i] = state;
  }
  return keys;
}

export const stableOrder = (keys: Uint32Array) =>
  keys.map((_, i) => i).sort((a, b) => keys[a] - keys[b] || a - b);

export const refusal = (code: string, message: RegExp = /./) =>
  expect.objectContaining({ name: 'VrdxError', code, message: expect.stringMatching(message) });

export function upload(device: GPUDevice, words: Uint32Array, usage = GPUBufferUsage.STORAGE) {
  const buffer = device.createBuffer({ size: words.byteLength, usage, mappedAtCreation: true });
  new Uint32Array(buffer.getMappedRange()).set(words);
  buffer.unmap();
  return buffer;
}

/** Returns a function that records a kernel's copy of `from` into `to`, so that both need `STORAGE` alone. */
export function copier(device: GPUDevice, from: GPUBuffer, to: GPUBuffer) {
  const code = `
    @group(0) @binding(0) var<storage> source: array<u32>;
    @group(0) @binding(1) var<storage, read_write> copy: array<u32>;
    @compute @workgroup_size(1) fn main() {
      for (var i = 0u; i < arrayLength(&source); i++) { copy[i] = source[i]; }
    }`;
  const pipeline = device.createComputePipeline({
    layout: 'auto',
    compute: { module: device.createShaderModule({ code }) },
  });
  const entries = [from, to].map((buffer, binding) => ({ binding, resource: { buffer } }));
  return (pass: GPUComputePassEncoder) => {
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(1);
  };
}

export async function download(device: GPUDevice, buffer: GPUBuffer) {
  const { COPY_DST, COPY_SRC, MAP_READ, STORAGE } = GPUBufferUsage;
  const copy = device.createBuffer({ size: buffer.size, usage: STORAGE | COPY_SRC });
  const readable = device.createBuffer({ size: buffer.size, usage: MAP_READ | COPY_DST });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  copier(device, buffer, copy)(pass);
  pass.end();
  encoder.copyBufferToBuffer(copy, 0, readable, 0, buffer.size);
  device.queue.submit([encoder.finish()]);
  await readable.mapAsync(GPUMapMode.READ);
  return new Uint32Array(readable.getMappedRange().slice(0));
}
