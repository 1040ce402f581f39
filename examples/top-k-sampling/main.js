// Picks the next token of each sequence in a batch, from the k largest of its logits. Only the tokens leave the GPU.
import { createTopK } from '@vrdx/webgpu';
import { openDevice } from '@vrdx/webgpu/node';

const [batch, vocabulary, k, temperature] = [8, 50_257, 50, 0.8];

/** A row for each sequence, in the place of a model's output. */
export const logits = new Float32Array(batch * vocabulary).map(() => -2 * Math.log(1 - Math.random()));
/** A number from 0 to 1 for each sequence. */
export const draws = new Float32Array(batch).map(Math.random);

const device = await openDevice();
const { COPY_DST, COPY_SRC, MAP_READ, STORAGE } = GPUBufferUsage;
const [keys, best, candidates, chances, picked] = [logits.length, batch * k, batch * k, batch, batch].map(
  (words) => device.createBuffer({ size: 4 * words, usage: STORAGE | COPY_SRC | COPY_DST }),
);
device.queue.writeBuffer(keys, 0, logits);
device.queue.writeBuffer(chances, 0, draws);

const selector = await createTopK(device, {
  keyType: 'f32',
  maxCount: logits.length,
  k,
  rowLength: vocabulary,
});

const module = device.createShaderModule({
  code: `
    const K = ${k}u;
    @group(0) @binding(0) var<storage> best: array<f32>;
    @group(0) @binding(1) var<storage> candidates: array<u32>;
    @group(0) @binding(2) var<storage> chances: array<f32>;
    @group(0) @binding(3) var<storage, read_write> picked: array<u32>;

    // A row's first logit is its largest, so no weight overflows.
    fn weight(row: u32, rank: u32) -> f32 {
      return exp((best[row * K + rank] - best[row * K]) / ${temperature});
    }

    @compute @workgroup_size(64) fn pick(@builtin(global_invocation_id) id: vec3u) {
      let row = id.x;
      if (row >= arrayLength(&picked)) { return; }
      var sum = 0.0;
      for (var rank = 0u; rank < K; rank++) { sum += weight(row, rank); }
      var left = chances[row] * sum;
      var rank = 0u;
      for (; rank < K - 1 && left >= weight(row, rank); rank++) { left -= weight(row, rank); }
      picked[row] = candidates[row * K + rank];
    }`,
});
const pick = device.createComputePipeline({ layout: 'auto', compute: { module } });
const entries = [best, candidates, chances, picked].map((buffer, binding) => ({
  binding,
  resource: { buffer },
}));

const encoder = device.createCommandEncoder();
const pass = encoder.beginComputePass();
// 1. The k largest logits of each row, in order, and their tokens.
selector.encode(pass, { keys, count: logits.length, outputKeys: best, outputIndices: candidates });
// 2. One of those tokens, by their softmax.
pass.setPipeline(pick);
pass.setBindGroup(0, device.createBindGroup({ layout: pick.getBindGroupLayout(0), entries }));
pass.dispatchWorkgroups(Math.ceil(batch / 64));
pass.end();

const copy = device.createBuffer({ size: picked.size, usage: MAP_READ | COPY_DST });
encoder.copyBufferToBuffer(picked, 0, copy, 0, picked.size);
device.queue.submit([encoder.finish()]);
await copy.mapAsync(GPUMapMode.READ);
export const tokens = [...new Uint32Array(copy.getMappedRange())];
console.log(`The next tokens are ${tokens.join(', ')}.`);
device.destroy();
