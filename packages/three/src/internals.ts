// All that vrdx knows of three.js's insides. Its public interface leads to no GPUDevice and no GPUBuffer.
import { refuse, show } from '@vrdx/core/internal';

/** A `WebGPURenderer`. Only its shape is named, so that these types need no `@types/three`. */
export interface ThreeRenderer {
  readonly backend: object;
  init(): Promise<unknown>;
}

/** A `StorageBufferAttribute`, `StorageInstancedBufferAttribute` or `IndirectStorageBufferAttribute`. */
export type StorageAttribute =
  { readonly isStorageBufferAttribute: true } | { readonly isStorageInstancedBufferAttribute: true };

interface Internals {
  readonly backend: {
    readonly isWebGLBackend?: true;
    readonly device?: GPUDevice;
    get(attribute: object): { buffer: GPUBuffer };
  };
  readonly _attributes?: { update(attribute: object, type: number): void };
}

/** three.js's `AttributeType`, which it does not export. The type decides the buffer's usage for good. */
const STORAGE = 3;
const INDIRECT = 4;
const DYNAMIC_DRAW_USAGE = 35048;

export async function deviceOf(renderer: ThreeRenderer): Promise<GPUDevice> {
  if (!renderer?.backend || typeof renderer.init !== 'function') {
    refuse('INVALID_ARGUMENT', `renderer is ${show(renderer)}; pass a WebGPURenderer, from 'three/webgpu'`);
  }
  // Only now does the renderer choose between WebGPU and its fallback.
  await renderer.init();
  const { backend, _attributes } = renderer as unknown as Internals;
  if (backend.isWebGLBackend) {
    refuse(
      'UNSUPPORTED',
      "This renderer runs on three.js's WebGL fallback, which cannot run the sort; use a browser with WebGPU, on https or localhost, and leave forceWebGL off",
    );
  }
  if (!backend.device || typeof backend.get !== 'function' || typeof _attributes?.update !== 'function') {
    refuse(
      'UNSUPPORTED',
      'This version of three.js keeps its buffers where vrdx cannot find them; use 0.188',
    );
  }
  return backend.device;
}

/** Whether three.js will replace the attribute's array of small integers with one of 32-bit integers. */
export function isWidened(attribute: unknown): boolean {
  const { array, normalized } = Object(attribute);
  return !normalized && [Int8Array, Uint8Array, Int16Array, Uint16Array].includes(array?.constructor);
}

/**
 * The attribute's buffer as a node would get it now: made if it is new or was disposed, and uploaded if it needs an
 * update. It is not to be kept, because three.js may destroy it at any time.
 */
export function bufferOf(renderer: ThreeRenderer, value: unknown, name: string): GPUBuffer {
  const attribute = Object(value);
  if (attribute.isStorageBufferNode) {
    refuse('INVALID_ARGUMENT', `${name} is a node; pass its attribute, which is its .value`);
  }
  if (!attribute.isStorageBufferAttribute && !attribute.isStorageInstancedBufferAttribute) {
    refuse(
      'INVALID_ARGUMENT',
      `${name} is ${attribute.isBufferAttribute ? 'a plain attribute' : show(value)}; pass a StorageBufferAttribute or a StorageInstancedBufferAttribute`,
    );
  }
  if (attribute.usage === DYNAMIC_DRAW_USAGE) {
    refuse(
      'INVALID_ARGUMENT',
      `${name} has DynamicDrawUsage, so three.js would upload its array over what the GPU wrote at every use; keep the default usage, and set needsUpdate`,
    );
  }
  const { backend, _attributes } = renderer as unknown as Required<Internals>;
  _attributes.update(attribute, attribute.isIndirectStorageBufferAttribute ? INDIRECT : STORAGE);
  return backend.get(attribute).buffer;
}
