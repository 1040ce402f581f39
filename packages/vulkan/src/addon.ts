import { createRequire } from 'node:module';
import { VrdxError, type VrdxErrorCode } from '@vrdx/core';

/** The optional shader features that the device has. All of them are enabled. */
export type Features = Readonly<Record<'int8' | 'int16' | 'int64' | 'float16' | 'float64', boolean>>;

export interface Adapter {
  readonly name: string;
  /** What keeps vrdx from using the device. */
  readonly lacks?: string;
  /** A `VkPhysicalDeviceType`. */
  readonly type: number;
  readonly vendorId: number;
  readonly deviceId: number;
  readonly driverName: string;
  readonly driverInfo: string;
  readonly driverVersion: number;
  readonly cacheUuid: Uint8Array;
  readonly workgroupSize: number;
  readonly workgroupMemory: number;
  readonly workgroupsPerDimension: number;
  readonly bufferSize: number;
  readonly timestampBits: number;
  /** Nanoseconds in a tick. */
  readonly timestampPeriod: number;
  readonly subgroups: {
    /** `VkSubgroupFeatureFlags`. */
    readonly operations: number;
    readonly min: number;
    readonly max: number;
    /** False if the driver names only its usual width. */
    readonly rangeKnown: boolean;
    readonly canPin: boolean;
    readonly canFill: boolean;
    readonly maxPinnedPerWorkgroup: number;
  };
  readonly features: Features;
  open(pipelineCache: Uint8Array): NativeDevice;
}

/** Buffers and pipelines are numbers. Submitted work keeps alive all that it uses. */
export interface NativeDevice {
  createBuffer(size: number, onHost: boolean): number;
  releaseBuffer(buffer: number): void;
  copyIn(hostBuffer: number, bytes: Uint8Array): void;
  copyOut(hostBuffer: number, bytes: Uint8Array): void;
  startPipeline(code: Uint32Array, constants: Uint32Array, flags: number, pinnedWidth: number): void;
  /** Resolves to the oldest pipeline that was started and not yet waited for. */
  waitForPipeline(): Promise<number>;
  cacheData(): Uint8Array;
  submit(commands: Float64Array): void;
  /** Resolves to the timestamps of the oldest submission, in ticks. One call at a time. */
  waitForSubmission(): Promise<BigUint64Array>;
  /** Blocks while a pipeline compiles or work is in flight. */
  close(): void;
}

const REMEDIES: Partial<Record<VrdxErrorCode, string>> = {
  NO_DEVICE:
    "install your GPU's Vulkan driver (on Linux also libvulkan1, on macOS MoltenVK), or use @vrdx/cpu",
  OUT_OF_MEMORY: 'sort fewer keys, or destroy other buffers',
  DEVICE_LOST: 'open another device',
  DRIVER_FAULT: 'update the driver, or use another device',
};

/** The addon's errors carry the code of a `VrdxError`. */
export function fromAddon(cause: unknown, doing: string): VrdxError {
  if (cause instanceof VrdxError) return cause;
  const { code = 'DRIVER_FAULT', message } = cause as { code?: VrdxErrorCode; message: string };
  const remedy = REMEDIES[code] ? `; ${REMEDIES[code]}` : '';
  return new VrdxError(code, `Vulkan failed while ${doing}: ${message}${remedy}.`, { cause });
}

function whyNotLoaded({ code, message }: NodeJS.ErrnoException): string {
  // In a bundle this module has another name, or, as CommonJS, no URL at all.
  if (code !== 'ERR_DLOPEN_FAILED' && !import.meta.url?.endsWith('/addon.js')) {
    return "was left behind by a bundler; mark @vrdx/vulkan (from git: vrdx) as external in the bundler's settings";
  }
  const problem = code === 'MODULE_NOT_FOUND' ? 'is not built' : `did not load (${message})`;
  return `${problem}; install a C++20 compiler, CMake and the Vulkan SDK and build vrdx from source, or use @vrdx/webgpu`;
}

export function loadAddon(): { listAdapters(): Adapter[] } {
  const platform = `${process.platform}-${process.arch}`;
  try {
    return createRequire(import.meta.url)(`../prebuilds/${platform}/vrdx_vulkan.node`);
  } catch (cause) {
    throw new VrdxError('NO_DEVICE', `The Vulkan addon for ${platform} ${whyNotLoaded(cause as Error)}.`, {
      cause,
    });
  }
}
