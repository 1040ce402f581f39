// The operations and a program's own kernels in one open pass, with every count on the GPU.
import { createCompactor, createGatherer, createRangeFinder, createScan, createSorter } from '@vrdx/webgpu';
import { expect, test } from 'vitest';
import { download, randomKeys, SMALL, testDevice, upload } from './helpers.ts';

/** The fewest kernels to compile. */
const PASSES = { ...SMALL, singleUpTo: 0 };

const room = (device: GPUDevice, words: number) =>
  upload(device, randomKeys(words, words), GPUBufferUsage.STORAGE | GPUBufferUsage.INDIRECT);

/** Sets a kernel that runs `body` for each `i`, on buffers of words that it knows by their names. */
function setKernel(
  device: GPUDevice,
  pass: GPUComputePassEncoder,
  buffers: Record<string, GPUBuffer>,
  body: string,
) {
  const arrays = Object.keys(buffers).map(
    (name, i) => `@group(0) @binding(${i}) var<storage, read_write> ${name}: array<u32>;`,
  );
  const code = `${arrays.join('')}
    @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) { let i = id.x; ${body} }`;
  const module = device.createShaderModule({ code });
  const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
  const entries = Object.values(buffers).map((buffer, binding) => ({ binding, resource: { buffer } }));
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
}

function inOnePass(device: GPUDevice, record: (pass: GPUComputePassEncoder) => void) {
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  record(pass);
  pass.end();
  device.queue.submit([encoder.finish()]);
}

async function listsOf(device: GPUDevice, offsets: GPUBuffer, items: GPUBuffer, width: number) {
  const [starts, words] = [await download(device, offsets), await download(device, items)];
  return [...starts.subarray(1)].map((end, i) => [...words.subarray(width * starts[i], width * end)]);
}

test('tile lists: cull, count the tiles, scan, emit, sort, find the ranges and gather', async () => {
  const device = await testDevice({ defaults: true });
  const [count, tileCount, maxPairs] = [64 * 70, 300, 64 * 70 * 3];
  // A splat is its first tile, how many tiles it touches, its depth and its colour.
  const limits = [tileCount - 2, 4, 50, 2 ** 32];
  const scene = randomKeys(4 * count).map((word, i) => (word >>> 3) % limits[i % 4]);

  const compactor = await createCompactor(device, { maxCount: count });
  const scan = await createScan(device, { maxCount: count });
  const pairs = { keyType: 'u64', maxCount: maxPairs } as const;
  const sorter = await createSorter(device, { ...pairs, values: 'u32', bits: [0, 41], tuning: PASSES });
  const finder = await createRangeFinder(device, { ...pairs, bits: [32, 41], rangeCount: tileCount });
  const gatherer = await createGatherer(device, { maxCount: maxPairs, stride: 16 });

  const splats = upload(device, scene);
  const [touched, visible, starts] = [count, count, count].map((words) => room(device, words));
  const [keys, ids, output] = [2, 1, 4].map((width) => room(device, width * maxPairs));
  const [totals, grid, offsets] = [2, 3, tileCount + 1].map((words) => room(device, words));
  const [visibleCount, pairCount] = [0, 4].map((offset) => ({ buffer: totals, offset }));

  inOnePass(device, (pass) => {
    setKernel(device, pass, { splats, touched }, 'touched[i] = splats[4 * i + 1];');
    pass.dispatchWorkgroups(count / 64);
    const dispatch = { buffer: grid, workgroupSize: 64 };
    const kept = { indices: visible, keys: touched, outputKeys: starts, total: visibleCount };
    compactor.encode(pass, { flags: touched, count, dispatch, ...kept });
    scan.encode(pass, { input: starts, output: starts, count: visibleCount, total: pairCount });
    setKernel(
      device,
      pass,
      { splats, visible, starts, totals, keys, ids },
      `if (i >= totals[0]) { return; }
       let splat = visible[i];
       for (var tile = 0u; tile < splats[4 * splat + 1]; tile++) {
         let pair = starts[i] + tile;
         keys[2 * pair] = splats[4 * splat + 2];
         keys[2 * pair + 1] = splats[4 * splat] + tile;
         ids[pair] = splat;
       }`,
    );
    pass.dispatchWorkgroupsIndirect(grid, 0);
    sorter.encode(pass, { keys, values: ids, count: pairCount });
    finder.encode(pass, { keys, offsets, count: pairCount });
    gatherer.encode(pass, { source: splats, indices: ids, output, count: pairCount });
  });

  const all = Array.from({ length: count }, (_, i) => [...scene.subarray(4 * i, 4 * i + 4)]);
  const expected = Array.from({ length: tileCount }, (_, tile) =>
    all
      .filter(([first, tiles]) => tile >= first && tile < first + tiles)
      .sort((a, b) => a[2] - b[2])
      .flat(),
  );
  expect(expected.flat().length).toBeGreaterThan(4 * count);
  expect(await listsOf(device, offsets, output, 4)).toEqual(expected);
});

test('a spatial hash of the particles that lie inside a box', async () => {
  const device = await testDevice();
  const [count, cellCount] = [64 * 80, 1024];
  const cloud = randomKeys(3 * count).map((word) => word >>> 24);

  const compactor = await createCompactor(device, { maxCount: count });
  const hashed = { keyType: 'u32', maxCount: count, bits: [0, 10] } as const;
  const sorter = await createSorter(device, { ...hashed, values: 'u32', tuning: PASSES });
  const finder = await createRangeFinder(device, { ...hashed, rangeCount: cellCount });
  const gatherer = await createGatherer(device, { maxCount: count, stride: 12 });

  const particles = upload(device, cloud);
  const [flags, cells, keys, ids, output] = [1, 1, 1, 1, 3].map((width) => room(device, width * count));
  const [total, offsets] = [1, cellCount + 1].map((words) => room(device, words));

  inOnePass(device, (pass) => {
    setKernel(
      device,
      pass,
      { particles, flags, cells },
      `let place = vec3u(particles[3 * i], particles[3 * i + 1], particles[3 * i + 2]);
       flags[i] = u32(all(place < vec3u(200)));
       cells[i] = dot(place / 32, vec3u(73856093, 19349663, 83492791));`,
    );
    pass.dispatchWorkgroups(count / 64);
    compactor.encode(pass, { flags, count, indices: ids, keys: cells, outputKeys: keys, total });
    sorter.encode(pass, { keys, values: ids, count: total });
    finder.encode(pass, { keys, offsets, count: total });
    gatherer.encode(pass, { source: particles, indices: ids, output, count: total });
  });

  const expected = Array.from({ length: cellCount }, (): number[] => []);
  for (let i = 0; i < count; i++) {
    const [x, y, z] = cloud.subarray(3 * i, 3 * i + 3);
    const cell = ((x >> 5) * 73856093 + (y >> 5) * 19349663 + (z >> 5) * 83492791) % cellCount;
    if (Math.max(x, y, z) < 200) expected[cell].push(x, y, z);
  }
  expect(expected.flat().length).toBeGreaterThan(count);
  expect(await listsOf(device, offsets, output, 3)).toEqual(expected);
});
