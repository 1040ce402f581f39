// Culls, compacts, sorts and draws splats in one command encoder. How many survive is known to the GPU alone.
import { createCompactor, createSorter, maxSortCount } from '@vrdx/webgpu';
import { mat4 } from 'wgpu-matrix';
import type { Camera } from './orbit.js';
import { type Scene, SPLAT_WORDS } from './scene.js';
import code from './splats.wgsl?raw';

export const STEPS = ['cull', 'compact', 'sort', 'draw'] as const;
export type Step = (typeof STEPS)[number];

export interface Frame {
  readonly camera: Camera;
  readonly target: GPUTexture;
  readonly sorted: boolean;
  readonly timestamps?: Record<Step, GPUComputePassTimestampWrites>;
}

export interface Renderer {
  encode(encoder: GPUCommandEncoder, frame: Frame): void;
  destroy(): void;
}

const CULL_WORKGROUP = 256;
/** The values are the survivors' indices. They go farthest first, and nothing reads the depths afterwards. */
const SORT = { keyType: 'f32', values: 'u32', order: 'descending', keepKeys: true } as const;

export function mostSplats(device: GPUDevice): number {
  const { maxBufferSize, maxStorageBufferBindingSize, maxComputeWorkgroupsPerDimension } = device.limits;
  return Math.min(
    Math.floor(Math.min(maxBufferSize, maxStorageBufferBindingSize) / (4 * SPLAT_WORDS)),
    CULL_WORKGROUP * maxComputeWorkgroupsPerDimension,
    maxSortCount(device, SORT),
  );
}

async function createBuffers(device: GPUDevice, count: number) {
  const { COPY_DST, INDIRECT, STORAGE, UNIFORM } = GPUBufferUsage;
  const allocate = (label: string, size: number, usage = STORAGE) =>
    device.createBuffer({ label, size, usage });
  device.pushErrorScope('out-of-memory');
  const buffers = {
    frame: allocate('frame', 80, UNIFORM | COPY_DST),
    splats: allocate('splats', 4 * SPLAT_WORDS * count, STORAGE | COPY_DST),
    projected: allocate('projected', 24 * count),
    depths: allocate('depths', 4 * count),
    keys: allocate('keys', 4 * count),
    order: allocate('order', 4 * count),
    draw: allocate('draw', 16, STORAGE | INDIRECT | COPY_DST),
  };
  if (!(await device.popErrorScope())) return buffers;
  for (const buffer of Object.values(buffers)) buffer.destroy();
  throw new Error(`The GPU has no room for ${count.toLocaleString('en')} splats.`);
}

/** `profile` is optional: vrdx is fast without one. */
export async function createRenderer(
  device: GPUDevice,
  format: GPUTextureFormat,
  scene: Scene,
  profile?: unknown,
): Promise<Renderer> {
  const maxCount = scene.splats.length / SPLAT_WORDS;
  const { placement } = scene;
  const buffers = await createBuffers(device, maxCount);
  const making = [
    createCompactor(device, { maxCount }),
    createSorter(device, { ...SORT, maxCount, profile }),
  ] as const;
  const destroy = () => {
    for (const buffer of Object.values(buffers)) buffer.destroy();
    for (const made of making) made.then((operation) => operation.destroy()).catch(() => {});
  };
  const [compactor, sorter] = await Promise.all(making).catch((error) => {
    destroy();
    throw error;
  });

  const { frame, splats, projected, depths, keys, order, draw } = buffers;
  device.queue.writeBuffer(splats, 0, scene.splats);
  device.queue.writeBuffer(draw, 0, Uint32Array.of(4));
  // The second word of the draw arguments: the compactor writes it, and the sort and the draw read it.
  const survivors = { buffer: draw, offset: 4 };

  const module = device.createShaderModule({ code });
  const over = { operation: 'add', srcFactor: 'one', dstFactor: 'one-minus-src-alpha' } as const;
  const cull = device.createComputePipeline({ layout: 'auto', compute: { module } });
  const paint = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module },
    primitive: { topology: 'triangle-strip' },
    fragment: { module, targets: [{ format, blend: { color: over, alpha: over } }] },
  });
  const bind = (pipeline: GPUPipelineBase, first: number, bound: GPUBuffer[]) =>
    device.createBindGroup({
      layout: pipeline.getBindGroupLayout(0),
      entries: bound.map((buffer, i) => ({ binding: first + i, resource: { buffer } })),
    });
  const cullGroup = bind(cull, 0, [frame, splats, projected, depths]);
  const paintGroup = bind(paint, 4, [projected, order]);

  return {
    encode(encoder, { camera, target, sorted, timestamps }) {
      const view = mat4.multiply(camera.view, placement);
      device.queue.writeBuffer(frame, 0, Float32Array.of(...view, target.width, target.height, camera.focal));

      const culling = encoder.beginComputePass({ timestampWrites: timestamps?.cull });
      culling.setPipeline(cull);
      culling.setBindGroup(0, cullGroup);
      culling.dispatchWorkgroups(Math.ceil(maxCount / CULL_WORKGROUP));
      culling.end();

      // It keeps the scene's order, and the sort is stable, so splats at one depth do not flicker.
      compactor.encode(encoder, {
        flags: depths,
        count: maxCount,
        keys: depths,
        outputKeys: keys,
        indices: order,
        total: survivors,
        timestampWrites: timestamps?.compact,
      });
      if (sorted) {
        sorter.encode(encoder, { keys, values: order, count: survivors, timestampWrites: timestamps?.sort });
      }

      const painting = encoder.beginRenderPass({
        colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }],
        timestampWrites: timestamps?.draw,
      });
      painting.setPipeline(paint);
      painting.setBindGroup(0, paintGroup);
      painting.drawIndirect(draw, 0);
      painting.end();
    },
    destroy,
  };
}
