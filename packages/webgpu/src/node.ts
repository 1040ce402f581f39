/// <reference types="node" />
import { devNull } from 'node:os';
import { type DeviceInfo, VrdxError } from '@vrdx/core';
import { checkOptionNames, refuse, show } from '@vrdx/core/internal';
import { describe, deviceRequirements } from './limits.js';

export interface OpenDeviceOptions {
  /** Part of a name, or an index into `listDevices()`. Default: the best hardware GPU, else a software driver. */
  readonly device?: string | number;
  /** Opens it with WebGPU's default limits and no subgroups, as the least capable browser would. */
  readonly defaults?: boolean;
}

interface Found {
  readonly name: string;
  readonly adapter: GPUAdapter;
  readonly info: DeviceInfo;
}

/** Never dropped: Dawn crashes the process when an instance is collected before any object that it made. */
const instances = new Map<string, GPU>();

/** A driver crashes if the process unloads it while Dawn compiles. Destroying a device waits for that. */
const opened = new Set<WeakRef<GPUDevice>>();

function destroyAll(): void {
  for (const device of opened) device.deref()?.destroy();
}

function destroyOnExit(device: GPUDevice): GPUDevice {
  if (!process.listeners('exit').includes(destroyAll)) process.on('exit', destroyAll);
  for (const other of opened) if (!other.deref()) opened.delete(other);
  opened.add(new WeakRef(device));
  return device;
}

function remedyFor({ code, message }: NodeJS.ErrnoException): string {
  const instead = 'or use @vrdx/vulkan or @vrdx/cpu';
  if (/GLIBC(XX)?_|CXXABI_/.test(message)) {
    return `its binary needs a newer C or C++ library: use a system as new as Debian 12 or Ubuntu 22.04, ${instead}`;
  }
  if (code === 'ERR_DLOPEN_FAILED')
    return `its binary is damaged or not for this system: install it again, ${instead}`;
  if (/webgpu[\\/]dist[\\/].+dawn\.node/.test(message)) {
    return `it has no binary for ${process.platform}-${process.arch}: use another machine, ${instead}`;
  }
  if (code?.endsWith('MODULE_NOT_FOUND') && !message.includes('dawn.node')) return 'run `npm install webgpu`';
  // It looks for its binary beside its own file, by a URL that a CommonJS bundle does not even have.
  return "if this program is bundled, mark webgpu as external in the bundler's settings";
}

async function loadDawn(): Promise<typeof import('webgpu')> {
  try {
    return await import('webgpu');
  } catch (cause) {
    const error = cause as NodeJS.ErrnoException;
    const message = `The webgpu package did not load (${error.message.split('\n')[0]}); ${remedyFor(error)}.`;
    throw new VrdxError('NO_DEVICE', message, { cause });
  }
}

async function requestAdapter(name: string): Promise<GPUAdapter | null> {
  const { create } = await loadDawn();
  // Mesa looks for a Wayland display, and complains on stderr when neither of these says where.
  const unnamed = !process.env.XDG_RUNTIME_DIR && process.env.WAYLAND_DISPLAY === undefined;
  if (unnamed) process.env.WAYLAND_DISPLAY = devNull;
  try {
    const gpu =
      instances.get(name) ?? create([`adapter=${name}`, 'disable-dawn-features=timestamp_quantization']);
    instances.set(name, gpu);
    return gpu.requestAdapter({ powerPreference: 'high-performance' });
  } finally {
    if (unnamed) delete process.env.WAYLAND_DISPLAY;
  }
}

async function adapterNames(): Promise<Set<string>> {
  // Dawn lists its adapters, best first, only in the error for a name that none has.
  const listing = await requestAdapter('\n').then(() => '', String);
  return new Set(Array.from(listing.matchAll(/name: '(.+)'$/gm), (match) => match[1]));
}

/** Hardware first. An adapter serves one device, so each call finds new ones. */
async function findAdapters(which: 'all' | 'best'): Promise<Found[]> {
  await loadDawn();
  const found: Found[] = [];
  // Each name costs an instance, which loads the drivers again. The empty one matches the best adapter.
  for (const name of which === 'all' ? await adapterNames() : ['']) {
    const adapter = await requestAdapter(name).catch(() => null);
    // A device gets the default alignment, whatever its adapter could do.
    if (adapter) found.push({ name, adapter, info: describe(adapter, adapter.info, 256) });
  }
  return found.sort((a, b) => Number(b.info.hardware) - Number(a.info.hardware));
}

/** The devices that `openDevice` can open, its default first. */
export async function listDevices(): Promise<DeviceInfo[]> {
  return (await findAdapters('all')).map(({ info }) => info);
}

function choose(found: Found[], wanted: string | number = 0): Found {
  if (!found.length) {
    refuse(
      'NO_DEVICE',
      "WebGPU found no usable driver; install your GPU's own (on Linux: its Vulkan driver, and libvulkan1), or use @vrdx/cpu",
    );
  }
  const named = ({ name, info: { identity } }: Found) =>
    [name, identity.vendor, identity.device].some((text) =>
      text.toLowerCase().includes(`${wanted}`.toLowerCase()),
    );
  const choices = found.map(({ name }, index) => `${index} (${name})`).join(', ');
  return (
    (typeof wanted === 'number' ? found[wanted] : found.find(named)) ??
    refuse('NO_DEVICE', `There is no WebGPU device ${show(wanted)}; use ${choices}`)
  );
}

/** Opens a device through Dawn, and defines WebGPU's globals, such as `GPUBufferUsage`, where they are missing. */
export async function openDevice(options: OpenDeviceOptions = {}): Promise<GPUDevice> {
  checkOptionNames(options, ['device', 'defaults']);
  if (!['undefined', 'string', 'number'].includes(typeof options.device)) {
    refuse('INVALID_OPTION', `device is ${show(options.device)}; use part of a name, or an index`);
  }
  const { adapter, info } = choose(await findAdapters(options.device ? 'all' : 'best'), options.device);
  for (const [global, value] of Object.entries((await loadDawn()).globals)) {
    (globalThis as Record<string, unknown>)[global] ??= value;
  }
  const { requiredFeatures = [], requiredLimits = {} } = options.defaults ? {} : deviceRequirements(adapter);
  if (info.timestamps) requiredFeatures.push('timestamp-query');
  // The sort has no use for it, but the caller's own kernels on this device may.
  if (!options.defaults && adapter.features.has('shader-f16')) requiredFeatures.push('shader-f16');
  try {
    return destroyOnExit(await adapter.requestDevice({ requiredFeatures, requiredLimits }));
  } catch (cause) {
    const message = `${info.identity.device} did not open (${(cause as Error).message}); update its driver, or choose another device.`;
    throw new VrdxError('NO_DEVICE', message, { cause });
  }
}
