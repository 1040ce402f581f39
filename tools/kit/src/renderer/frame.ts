// Compaction and sort together, beside PlayCanvas's sort of the splats that are left.
import type { SorterOptions } from '@vrdx/core';
import { createCompactorOn, createSorterOn } from '@vrdx/core/internal';
import { createPlayCanvasIndirectSort } from '@vrdx/peers';
import { NO_PROFILE } from '@vrdx/tuner/measure';
import type { Result } from '../result.js';
import { type Bench, copyAll, type Entrant, type Heat, runHeats } from './bench.js';
import { generateDepths } from './depths.js';
import { type Judge, judgeOf, readWords } from './order.js';
import { CULLED_SHARE, type RendererSpec } from './workloads.js';

interface Splats {
  readonly keys: Uint32Array;
  readonly flags: Uint32Array;
  /** The keys whose flag is set. */
  readonly visible: Uint32Array;
  readonly judge: Judge;
}

/** The keys are PlayCanvas's: a depth's word, which is nearly its logarithm, stretched over the bits. */
async function generateSplats({ count, bits }: RendererSpec): Promise<Splats> {
  const depths = await generateDepths(count, 'scene');
  let [near, far] = [Infinity, 0];
  for (let i = 0; i < count; i++) {
    near = Math.min(near, depths[i]);
    far = Math.max(far, depths[i]);
  }
  const scale = (2 ** bits - 1) / Math.max(1, far - near);
  const [keys, flags, visible] = [0, 1, 2].map(() => new Uint32Array(count));
  let [random, left] = [1, 0];
  for (let i = 0; i < count; i++) {
    keys[i] = (depths[i] - near) * scale;
    random = (Math.imul(random, 1664525) + 1013904223) >>> 0;
    if (random < CULLED_SHARE * 2 ** 32) continue;
    flags[i] = 1;
    visible[left++] = keys[i];
  }
  return { keys, flags, visible: visible.subarray(0, left), judge: judgeOf(keys, left, flags) };
}

export function splatSorter({ count, bits }: RendererSpec): SorterOptions {
  return {
    keyType: 'u32',
    maxCount: count,
    values: 'u32',
    bits: [0, bits],
    keepKeys: true,
    profile: NO_PROFILE,
  };
}

async function setUp({ backend, own, buffer }: Bench, spec: RendererSpec, splats: Splats): Promise<Heat> {
  const { count, bits } = spec;
  const [compactor, sorter] = await Promise.all([
    createCompactorOn(backend, { maxCount: count, profile: NO_PROFILE }).then(own),
    createSorterOn(backend, splatSorter(spec)).then(own),
  ]);
  const [flags, keys] = [await buffer(splats.flags), await buffer(splats.keys)];
  const [outputKeys, indices, total] = [await buffer(count), await buffer(count), await buffer(1)];
  const vrdx: Entrant = {
    name: 'default',
    tuning: sorter.tuning,
    encode(encoder, { timestampWrites: writes }) {
      const opening = writes && { ...writes, endOfPassWriteIndex: undefined };
      const closing = writes && { ...writes, beginningOfPassWriteIndex: undefined };
      compactor.encode(encoder, { flags, count, keys, outputKeys, indices, total, timestampWrites: opening });
      sorter.encode(encoder, { keys: outputKeys, values: indices, count: total, timestampWrites: closing });
    },
    async check() {
      const [left] = await readWords(backend, total, 1);
      splats.judge(await readWords(backend, indices, Math.min(left, count)));
    },
  };
  const spoil = (encoder: unknown): void => copyAll(backend, encoder, keys, indices);
  if (backend.info.identity.backend !== 'webgpu') return { entrants: [vrdx], spoil };

  const { length } = splats.visible;
  const visible = await buffer(splats.visible);
  const peer = own(await createPlayCanvasIndirectSort(backend, outputKeys, count, length, bits));
  const playcanvas: Entrant = {
    name: 'playcanvas',
    encode(encoder, call) {
      // It overwrites its keys. Putting them back is not timed.
      copyAll(backend, encoder, visible, outputKeys);
      peer.encode(encoder, call);
    },
    check: async () => judgeOf(splats.visible, length)(await readWords(backend, peer.order(), length)),
  };
  return { entrants: [vrdx, playcanvas], spoil };
}

export async function runFrame(spec: RendererSpec): Promise<Result[]> {
  const splats = await generateSplats(spec);
  return runHeats((bench) => setUp(bench, spec, splats));
}
