import { createSorter } from '@vrdx/webgpu';

const { COPY_DST, COPY_SRC, MAP_READ, STORAGE } = GPUBufferUsage;
const input = Uint32Array.from({ length: 1000 }, (_, i) => (i * 7919) % 1000);
const device = await (await navigator.gpu.requestAdapter()).requestDevice();
const sorter = await createSorter(device, { keyType: 'u32', maxCount: input.length });
const keys = device.createBuffer({ size: input.byteLength, usage: STORAGE | COPY_SRC | COPY_DST });
const output = device.createBuffer({ size: input.byteLength, usage: MAP_READ | COPY_DST });
device.queue.writeBuffer(keys, 0, input);
const encoder = device.createCommandEncoder();
sorter.encode(encoder, { keys, count: input.length });
encoder.copyBufferToBuffer(keys, output);
device.queue.submit([encoder.finish()]);
await output.mapAsync(GPUMapMode.READ);
postMessage([...new Uint32Array(output.getMappedRange())]);
