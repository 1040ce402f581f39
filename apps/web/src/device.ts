import type { DeviceInfo } from '@vrdx/core';
import { deviceRequirements } from '@vrdx/webgpu';

/** Throws an error that tells the visitor what to do. */
export async function openDevice(): Promise<GPUDevice> {
  if (!isSecureContext) {
    throw new Error('Browsers offer WebGPU only to secure pages. Open this one over https, or on localhost.');
  }
  if (!navigator.gpu) {
    throw new Error(
      'This browser has no WebGPU. Update it, or open the page in a current Chrome, Edge, Safari or Firefox.',
    );
  }
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) {
    throw new Error(
      'This browser found no GPU that it can use. Turn on hardware acceleration in its settings, and update your graphics driver. In Chrome on Linux, also turn on chrome://flags/#enable-unsafe-webgpu.',
    );
  }
  const requirements = deviceRequirements(adapter);
  if (adapter.features.has('timestamp-query')) requirements.requiredFeatures.push('timestamp-query');
  return adapter.requestDevice(requirements);
}

export function describeDevice({ identity, hardware }: DeviceInfo): string {
  const name = identity.device || `${identity.vendor} ${identity.architecture}`.trim() || 'Unnamed device';
  return hardware ? name : `${name} (software, not a GPU)`;
}
