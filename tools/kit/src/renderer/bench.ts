import type { Backend } from '@vrdx/core';
import type { DeviceBuffer } from '@vrdx/core/internal';
import { measure, type Subject, timeOf } from '@vrdx/tuner/measure';
import { backendNamed, type DeviceName } from '../devices.js';
import { attempt, type Result } from '../result.js';

/** It knows its own buffers, and takes only timestamps from a call. */
export interface Entrant extends Subject {
  readonly name: string;
  readonly tuning?: object;
  /** Throws unless the output of its last run is right. */
  check(): Promise<void>;
}

/** One device, and what a job owns on it. */
export interface Bench {
  readonly backend: Backend;
  own<Thing extends { destroy(): void }>(thing: Thing): Thing;
  /** A buffer with these words, or with room for so many. */
  buffer(words: Uint32Array | number): Promise<DeviceBuffer>;
}

export interface Heat {
  readonly entrants: readonly Entrant[];
  /** Records what puts back the input that an entrant overwrites. */
  restore?(encoder: unknown): void;
  /** Records what spoils the output, so that no entrant passes with another's. */
  spoil(encoder: unknown): void;
}

async function timeHeat(device: DeviceName, backend: Backend, heat: Heat): Promise<Result[]> {
  const { entrants, restore = () => {}, spoil } = heat;
  const input = { backend, restore, target: {} as never };
  const timings = await measure(input, entrants);
  const results: Result[] = [];
  for (const [i, entrant] of entrants.entries()) {
    const { name: subject, encode, tuning } = entrant;
    const verified = async (): Promise<Result[]> => {
      const encoder = backend.createEncoder();
      restore(encoder);
      spoil(encoder);
      encode(encoder, input.target);
      await backend.submit(encoder);
      await entrant.check();
      return [{ device, subject, ...timeOf(timings[i]), tuning }];
    };
    results.push(...(await attempt(device, subject, verified)));
  }
  return results;
}

/** Times the entrants in turns, and verifies each: on Vulkan, and then on WebGPU. */
export async function runHeats(setUp: (bench: Bench) => Promise<Heat>): Promise<Result[]> {
  const results: Result[] = [];
  for (const device of ['vulkan', 'webgpu'] as const) {
    const owned: { destroy(): void }[] = [];
    const own: Bench['own'] = (thing) => {
      owned.push(thing);
      return thing;
    };
    const run = async (): Promise<Result[]> => {
      const backend = await backendNamed(device);
      const buffer: Bench['buffer'] = async (words) => {
        const made = own(await backend.createBuffer(4 * (typeof words === 'number' ? words : words.length)));
        if (typeof words !== 'number') await backend.write(made, words);
        return made;
      };
      return timeHeat(device, backend, await setUp({ backend, own, buffer }));
    };
    results.push(...(await attempt(device, 'all', run)));
    for (const thing of owned) thing.destroy();
  }
  return results;
}

/** Records a copy of all of `from`. */
export function copyAll(backend: Backend, encoder: unknown, from: DeviceBuffer, to: DeviceBuffer): void {
  backend.copy(encoder, { buffer: from, offset: 0, size: from.size }, { buffer: to, offset: 0 });
}
