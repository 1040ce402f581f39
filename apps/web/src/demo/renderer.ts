// Culls, sorts and draws splats in one command encoder. How many survive is known to the GPU alone.
import { createSorter } from '@vrdx/webgpu';
import code from './splats.wgsl?raw';

export interface Frame {
  /** The `Frame` struct of splats.wgsl. */
  readonly uniforms: Float32Array;
  readonly target: GPUTextureView;
  readonly sorted: boolean;
  readonly timestampWrites?: GPUComputePassTimestampWrites;
}

export interface Renderer {
  encode(encoder: GPUCommandEncoder, frame: Frame): void;
  destroy(): void;
}

/** `cloud` holds 16 bytes for each splat. `profile` is optional: vrdx is fast without one. */
export async function createRenderer(
  device: GPUDevice,
  format: GPUTextureFormat,
  cloud: ArrayBuffer,
  profile?: unknown,
): Promise<Renderer> {
  const maxCount = cloud.byteLength / 16;
  const sorter = await createSorter(device, {
    keyType: 'f32',
    maxCount,
    values: 'indices',
    order: 'descending', // Farthest first.
    profile,
  });

  const { COPY_DST, INDIRECT, STORAGE, UNIFORM } = GPUBufferUsage;
  const allocate = (label: string, size: number, usage: number) =>
    device.createBuffer({ label, size, usage });
  const frame = allocate('frame', 80, UNIFORM | COPY_DST);
  const splats = allocate('splats', 16 * maxCount, STORAGE | COPY_DST);
  const projected = allocate('projected', 16 * maxCount, STORAGE);
  const depths = allocate('depths', 4 * maxCount, STORAGE);
  const order = allocate('order', 4 * maxCount, STORAGE);
  const draw = allocate('draw', 16, STORAGE | INDIRECT | COPY_DST);
  device.queue.writeBuffer(splats, 0, cloud);
  device.queue.writeBuffer(draw, 0, Uint32Array.of(4));
  // The second word of the draw arguments: the cull counts in it, and the sort and the draw read it.
  const count = { buffer: draw, offset: 4 };

  const module = device.createShaderModule({ code });
  const over = { operation: 'add', srcFactor: 'one', dstFactor: 'one-minus-src-alpha' } as const;
  const cull = device.createComputePipeline({ layout: 'auto', compute: { module } });
  const paint = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module },
    primitive: { topology: 'triangle-strip' },
    fragment: { module, targets: [{ format, blend: { color: over, alpha: over } }] },
  });
  const bind = (pipeline: GPUPipelineBase, buffers: Record<number, GPUBuffer>) =>
    device.createBindGroup({
      layout: pipeline.getBindGroupLayout(0),
      entries: Object.entries(buffers).map(([binding, buffer]) => ({
        binding: +binding,
        resource: { buffer },
      })),
    });
  const cullGroup = bind(cull, { 0: frame, 1: splats, 2: projected, 3: depths, 4: draw });
  const paintGroup = bind(paint, { 0: frame, 5: projected, 6: order });

  return {
    encode(encoder, { uniforms, target, sorted, timestampWrites }) {
      device.queue.writeBuffer(frame, 0, uniforms);
      encoder.clearBuffer(count.buffer, count.offset, 4);

      const culling = encoder.beginComputePass();
      culling.setPipeline(cull);
      culling.setBindGroup(0, cullGroup);
      culling.dispatchWorkgroups(Math.ceil(maxCount / 256));
      culling.end();

      if (sorted) sorter.encode(encoder, { keys: depths, values: order, count, timestampWrites });

      const painting = encoder.beginRenderPass({
        colorAttachments: [{ view: target, loadOp: 'clear', storeOp: 'store' }],
      });
      painting.setPipeline(paint);
      painting.setBindGroup(0, paintGroup);
      painting.drawIndirect(draw, 0);
      painting.end();
    },
    destroy() {
      for (const owned of [sorter, frame, splats, projected, depths, order, draw]) owned.destroy();
    },
  };
}
