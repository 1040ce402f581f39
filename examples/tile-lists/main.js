// Tile lists for a rasteriser: for each 16 × 16 pixels, the circles that may touch them, nearest first.
// All steps go into one compute pass. How many pairs of a tile and a circle there are is known to the GPU alone.
import { createRangeFinder, createScan, createSorter } from '@vrdx/webgpu';
import { openDevice } from '@vrdx/webgpu/node';

const [columns, rows, count] = [20, 12, 1000];
// A circle of radius 16 or less touches at most 3 × 3 tiles.
const maxPairs = 9 * count;

/** Each is x, y and a radius in pixels, and a positive depth. */
export const circles = Array.from({ length: count }, () =>
  [16 * columns, 16 * rows, 16, 100].map((most) => Math.ceil(most * Math.random())),
);

const device = await openDevice();
const { COPY_DST, COPY_SRC, MAP_READ, STORAGE } = GPUBufferUsage;
const [scene, starts, keys, ids, pairCount, offsets] = [
  4 * count,
  count,
  2 * maxPairs,
  maxPairs,
  1,
  columns * rows + 1,
].map((words) => device.createBuffer({ size: 4 * words, usage: STORAGE | COPY_SRC | COPY_DST }));
device.queue.writeBuffer(scene, 0, new Float32Array(circles.flat()));

const module = device.createShaderModule({
  code: `
    @group(0) @binding(0) var<storage> circles: array<vec4f>;
    @group(0) @binding(1) var<storage, read_write> starts: array<u32>;
    @group(0) @binding(2) var<storage, read_write> keys: array<vec2u>;
    @group(0) @binding(3) var<storage, read_write> ids: array<u32>;

    // The first column and row of a circle's box, and those past its last.
    fn boxOf(circle: vec4f) -> vec4u {
      let corners = vec4f(circle.xy - circle.z, circle.xy + circle.z + 15) / 16;
      return vec4u(clamp(corners, vec4f(), vec2f(${columns}, ${rows}).xyxy));
    }

    @compute @workgroup_size(64) fn measure(@builtin(global_invocation_id) id: vec3u) {
      if (id.x >= arrayLength(&circles)) { return; }
      let box = boxOf(circles[id.x]);
      starts[id.x] = (box.z - box.x) * (box.w - box.y);
    }

    @compute @workgroup_size(64) fn emit(@builtin(global_invocation_id) id: vec3u) {
      if (id.x >= arrayLength(&circles)) { return; }
      let box = boxOf(circles[id.x]);
      var pair = starts[id.x];
      for (var y = box.y; y < box.w; y++) {
        for (var x = box.x; x < box.z; x++) {
          // The tile is the key's high word. Positive floats order as their bits do.
          keys[pair] = vec2u(bitcast<u32>(circles[id.x].w), y * ${columns} + x);
          ids[pair] = id.x;
          pair++;
        }
      }
    }`,
});

const top = 32 + Math.ceil(Math.log2(columns * rows));
const [scan, sorter, finder] = await Promise.all([
  createScan(device, { maxCount: count }),
  createSorter(device, { keyType: 'u64', maxCount: maxPairs, values: 'u32', bits: [0, top] }),
  createRangeFinder(device, {
    keyType: 'u64',
    maxCount: maxPairs,
    bits: [32, top],
    rangeCount: columns * rows,
  }),
]);

const encoder = device.createCommandEncoder();
const pass = encoder.beginComputePass();
/** @type {(entryPoint: string, buffers: GPUBuffer[]) => void} */
const forEachCircle = (entryPoint, buffers) => {
  const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module, entryPoint } });
  const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(Math.ceil(count / 64));
};
forEachCircle('measure', [scene, starts]); // 1. How many tiles each circle touches.
scan.encode(pass, { input: starts, output: starts, count, total: pairCount }); // 2. Where its pairs start.
forEachCircle('emit', [scene, starts, keys, ids]); // 3. The pairs.
sorter.encode(pass, { keys, values: ids, count: pairCount }); // 4. By tile, and then by depth.
finder.encode(pass, { keys, offsets, count: pairCount }); // 5. Where each tile's list starts.
pass.end();

// A rasteriser would now walk the ids from offsets[tile] up to offsets[tile + 1]. This program prints them instead.
const copies = [offsets, ids].map((buffer) => {
  const copy = device.createBuffer({ size: buffer.size, usage: MAP_READ | COPY_DST });
  encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
  return copy;
});
device.queue.submit([encoder.finish()]);
await Promise.all(copies.map((copy) => copy.mapAsync(GPUMapMode.READ)));
const [bounds, listed] = copies.map((copy) => [...new Uint32Array(copy.getMappedRange())]);
export const lists = bounds.slice(1).map((end, tile) => listed.slice(bounds[tile], end));
console.log(
  `${bounds.at(-1)} pairs in ${lists.length} tiles. The first tile has the circles ${lists[0].join(', ')}.`,
);
device.destroy();
