import { type Launch, refuse, show, type TimestampWrites } from '@vrdx/core/internal';
import { COPY_DST, UNIFORM } from './flags.js';
import type { Pipeline } from './pipelines.js';

export type Encoder = GPUCommandEncoder | GPUComputePassEncoder;
type Launches = readonly Launch<GPUBuffer, Pipeline>[];

/** No kernel has more parameters than Vulkan's push constants hold. */
const PARAMETER_BYTES = 128;

export function checkEncoder(value: unknown, timestamps: readonly TimestampWrites<GPUQuerySet>[]): Encoder {
  const isPass = 'dispatchWorkgroups' in Object(value);
  if (!isPass && !('beginComputePass' in Object(value))) {
    refuse(
      'INVALID_ARGUMENT',
      `encoder is ${show(value)}; pass a GPUCommandEncoder or a GPUComputePassEncoder`,
    );
  }
  for (const { querySet } of timestamps) {
    if (isPass) refuse('INVALID_ARGUMENT', 'An open pass cannot take timestamps; pass the command encoder');
    if (querySet?.type !== 'timestamp') {
      refuse(
        'INVALID_ARGUMENT',
        `querySet is ${show(querySet)}; pass a GPUQuerySet whose type is 'timestamp'`,
      );
    }
  }
  return value as Encoder;
}

/**
 * The parameters get a buffer that is never written again: `writeBuffer` runs before the whole submit, so
 * two sorts that shared one would both see the later count.
 */
function createBindGroups(device: GPUDevice, launches: Launches): GPUBindGroup[] {
  if (!launches.length) return [];
  const stride = Math.max(PARAMETER_BYTES, device.limits.minUniformBufferOffsetAlignment);
  const words = new Uint32Array((launches.length * stride) / 4);
  for (const [i, { parameters }] of launches.entries()) words.set(parameters, (i * stride) / 4);
  const buffer = device.createBuffer({
    label: 'vrdx parameters',
    size: words.byteLength,
    usage: UNIFORM | COPY_DST,
  });
  device.queue.writeBuffer(buffer, 0, words);
  return launches.map(({ pipeline, bindings }, i) =>
    device.createBindGroup({
      layout: pipeline.layout,
      entries: [{ buffer, offset: i * stride, size: PARAMETER_BYTES }, ...bindings].map(
        (resource, binding) => ({
          binding,
          resource,
        }),
      ),
    }),
  );
}

/** A sorter passes the same array again for the same call, so a steady frame loop creates nothing. */
const bindGroups = new WeakMap<Launches, GPUBindGroup[]>();

const idlePipelines = new WeakMap<GPUDevice, GPUComputePipeline>();

/** Apple's GPUs write no timestamps for an empty pass. A browser that hides the vendor may be on one. */
function fillEmptyPass(device: GPUDevice, pass: GPUComputePassEncoder): void {
  if ((device.adapterInfo?.vendor || 'apple') !== 'apple') return;
  const pipeline =
    idlePipelines.get(device) ??
    device.createComputePipeline({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code: '@compute@workgroup_size(1)fn main(){}' }) },
    });
  idlePipelines.set(device, pipeline);
  pass.setPipeline(pipeline);
  pass.dispatchWorkgroups(1);
}

export function record(
  device: GPUDevice,
  encoder: Encoder,
  launches: Launches,
  timestampWrites?: TimestampWrites<GPUQuerySet>,
): void {
  if (!launches.length && !timestampWrites) return;
  const groups = bindGroups.get(launches) ?? createBindGroups(device, launches);
  bindGroups.set(launches, groups);
  const pass =
    'beginComputePass' in encoder ? encoder.beginComputePass({ label: 'vrdx', timestampWrites }) : encoder;
  for (const [i, { pipeline, workgroups }] of launches.entries()) {
    pass.setPipeline(pipeline.pipeline);
    pass.setBindGroup(0, groups[i]);
    if ('buffer' in workgroups) pass.dispatchWorkgroupsIndirect(workgroups.buffer, workgroups.offset);
    else pass.dispatchWorkgroups(...workgroups);
  }
  if (!launches.length) fillEmptyPass(device, pass);
  if (pass !== encoder) pass.end();
}
