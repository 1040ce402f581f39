/// <reference types="@webgpu/types" />
import { refuse, show } from '@vrdx/core/internal';
import { isOneOf, WIDTHS } from './catalog.js';
import { faultOn } from './check/device.js';
import { checkOptions, makesFullSubgroups, type SubgroupOptions } from './options.js';
import { subgroupSource } from './source.js';

export type DeviceSubgroupOptions = Omit<SubgroupOptions, 'language'>;

/** The narrowest fits any workgroup. The widest is what most GPUs have. */
const FALLBACK_WIDTHS = [32, 16, 8, 4];

/** The forms that the device could run, best first. */
function formsFor(device: GPUDevice, options: SubgroupOptions): SubgroupOptions[] {
  if (options.emulatedSize !== undefined) return [options];
  const { workgroupSize } = options;
  const claimed = device.adapterInfo?.subgroupMaxSize;
  const maxSize = options.maxSize ?? (isOneOf(WIDTHS, claimed) ? claimed : 128);
  const emulatedSize = FALLBACK_WIDTHS.find((width) => workgroupSize % width === 0) ?? 4;
  const native = device.features.has('subgroups') && makesFullSubgroups({ workgroupSize, maxSize });
  return [...(native ? [{ ...options, maxSize }] : []), { ...options, emulatedSize }];
}

/**
 * WGSL for the operations and types asked for, in a form that this device has just run rightly: native where
 * its subgroups pass, and else emulated.
 */
export async function subgroupSourceFor(device: GPUDevice, options: DeviceSubgroupOptions): Promise<string> {
  if (typeof device?.createShaderModule !== 'function') {
    refuse('INVALID_ARGUMENT', `device is ${show(device)}; pass a GPUDevice`);
  }
  const wgsl: SubgroupOptions = { language: 'wgsl', ...options };
  if (wgsl.language !== 'wgsl') refuse('INVALID_OPTION', 'A GPUDevice takes WGSL; leave language out');
  const forms = formsFor(device, wgsl).map(checkOptions);
  const [{ workgroupSize, features }] = forms;
  const largest = Math.min(
    device.limits.maxComputeInvocationsPerWorkgroup,
    device.limits.maxComputeWorkgroupSizeX,
  );
  if (workgroupSize > largest) {
    refuse('UNSUPPORTED', `workgroupSize is ${workgroupSize}; this device allows at most ${largest}`);
  }
  if (features.includes('float16') && !device.features.has('shader-f16')) {
    refuse('UNSUPPORTED', 'The device lacks shader-f16; leave float16 out, and f16 is held in words');
  }
  let fault: string | undefined;
  for (const form of forms) {
    fault = await faultOn(device, form);
    if (!fault) return subgroupSource(form);
  }
  return refuse(
    'DRIVER_FAULT',
    `This driver computes wrongly even with emulated subgroups (${fault}); update it, or use another device`,
  );
}
