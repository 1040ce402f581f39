import type { DeviceInfo } from '@vrdx/core';
import { deviceRequirements } from '@vrdx/webgpu';

const LOST = 'vrdx lost a device';
const RESTART = 'Restart the browser: after repeated losses it may withhold the GPU until then.';

/** Whether this tab has lost a device, also before a reload. With no storage, it cannot know. */
function lostBefore(): boolean {
  try {
    return LOST in sessionStorage;
  } catch {
    return false;
  }
}

/** Tells the visitor what to do, and remembers the loss. */
export function explainLoss({ message }: GPUDeviceLostInfo): string {
  const remedy = lostBefore()
    ? `It has happened before in this tab. ${RESTART} Then choose fewer keys.`
    : 'Reload to get a new one.';
  try {
    sessionStorage.setItem(LOST, '');
  } catch {}
  return `The browser took it away (${message || 'no reason given'}). A driver reset, sleep or a lack of memory can do that. ${remedy}`;
}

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
  if (!adapter && lostBefore()) throw new Error(`The device was lost, and no other is on offer. ${RESTART}`);
  if (!adapter) {
    throw new Error(
      'This browser found no GPU that it can use. If it had one earlier, restart it. Otherwise turn on hardware acceleration in its settings, and update your graphics driver. In Chrome on Linux, also turn on chrome://flags/#enable-unsafe-webgpu.',
    );
  }
  const requiredFeatures: GPUFeatureName[] = adapter.features.has('timestamp-query')
    ? ['timestamp-query']
    : [];
  return adapter.requestDevice(deviceRequirements(adapter, { requiredFeatures }));
}

export function describeDevice({ identity, hardware }: DeviceInfo): string {
  const name = identity.device || `${identity.vendor} ${identity.architecture}`.trim() || 'Unnamed device';
  return hardware ? name : `${name} (software, not a GPU)`;
}
