/// <reference types="@webgpu/types" />
// Runs the probes of one request on a bare GPUDevice. Browsers load this, so it imports nothing from Node.
import { VrdxError } from '@vrdx/core';
import { refuse } from '@vrdx/core/internal';
import type { Checked } from '../options.js';
import { probeInput, SCENARIOS } from './inputs.js';
import { judge, UNWRITTEN } from './judge.js';
import { type Case, PROBES, type Probe } from './probes.js';
import { probeWgsl, resultOffset } from './shaders.js';

// WebGPU's flags, which are not globals in Node.
const [MAP_READ, COPY_SRC, COPY_DST, STORAGE] = [0x1, 0x4, 0x8, 0x80];

/** Resolves to the output words, or to the reason why the driver gave none. */
async function run(
  device: GPUDevice,
  code: string,
  input: Uint32Array<ArrayBuffer>,
  output: Uint32Array<ArrayBuffer>,
): Promise<Uint32Array | string> {
  // Nothing is awaited inside the scopes, so they hold none of the caller's errors.
  const filters = ['out-of-memory', 'internal', 'validation'] as const;
  const scoped = async <T>(work: () => T): Promise<T> => {
    for (const filter of filters) device.pushErrorScope(filter);
    const result = work();
    const [invalid, internal, full] = await Promise.all(filters.map(() => device.popErrorScope()));
    if (full)
      refuse('OUT_OF_MEMORY', 'The device has no room for the check of its subgroups; destroy some buffers');
    const error = invalid ?? internal;
    if (error) throw new Error(error.message);
    return result;
  };
  const buffers: GPUBuffer[] = [];
  const create = (size: number, usage: number): GPUBuffer => {
    buffers.push(device.createBuffer({ size, usage: usage | COPY_DST }));
    return buffers[buffers.length - 1];
  };
  try {
    const module = await scoped(() => device.createShaderModule({ code }));
    const pipeline = await device.createComputePipelineAsync({ layout: 'auto', compute: { module } });
    const readable = await scoped(() => {
      const entries = [input, output].map((words, i) => {
        const buffer = create(words.byteLength, STORAGE | COPY_SRC);
        device.queue.writeBuffer(buffer, 0, words);
        return { binding: i + 1, resource: { buffer } };
      });
      const copy = create(output.byteLength, MAP_READ);
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.dispatchWorkgroups(SCENARIOS.length);
      pass.end();
      encoder.copyBufferToBuffer(entries[1].resource.buffer, 0, copy, 0, copy.size);
      device.queue.submit([encoder.finish()]);
      return copy;
    });
    // A lost device fails no call before this one.
    await readable
      .mapAsync(MAP_READ)
      .catch(() => refuse('DEVICE_LOST', 'The device was lost or destroyed; open another'));
    return new Uint32Array(readable.getMappedRange()).slice();
  } catch (error) {
    if (error instanceof VrdxError) throw error;
    return `a shader did not run: ${(error as Error).message}`;
  } finally {
    for (const buffer of buffers) buffer.destroy();
  }
}

async function faultOf(device: GPUDevice, probe: Probe, form: Checked): Promise<string | undefined> {
  const { workgroupSize, emulatedSize, features } = form;
  const width = emulatedSize ?? form.maxSize;
  const variant = { emulated: !!emulatedSize, declared: !!probe.feature && features.includes(probe.feature) };
  const code = probeWgsl(probe, variant, { workgroupSize, width, doubling: false });
  const input = probeInput(workgroupSize);
  const words = SCENARIOS.length * workgroupSize * resultOffset(probe.cases.length);
  const output = await run(device, code, input, new Uint32Array(words).fill(UNWRITTEN));
  if (typeof output === 'string') return output;
  const faults = judge(probe.cases, input, output, {
    workgroupSize,
    minSize: emulatedSize ?? 4,
    maxSize: width,
  });
  if (typeof faults === 'string') return faults;
  const first = faults.findIndex(Boolean);
  return first < 0 ? undefined : `${probe.cases[first].name}: ${faults[first]}`;
}

/** What the device gets wrong of the functions in this form of the library, if anything. */
export async function faultOn(device: GPUDevice, form: Checked): Promise<string | undefined> {
  const { operations, types } = form;
  const wanted = ({ operation, type }: Case): boolean =>
    ['identity', 'barrier', ...operations].includes(operation) && (!type || types.includes(type));
  const probes = PROBES.map((probe) => ({ ...probe, cases: probe.cases.filter(wanted) }));
  const checks = probes.filter(({ cases }) => cases.length).map((probe) => faultOf(device, probe, form));
  return (await Promise.all(checks)).find(Boolean);
}
