import type { BufferGeometry } from 'three';
import { mat4 } from 'wgpu-matrix';
import { COLOR_WORD, COVARIANCE_WORD, type Scene, SPLAT_WORDS } from '../scene.js';
import { openSource } from './formats.js';

export interface Loaded {
  readonly scene: Scene;
  /** How many splats have a NaN or an infinity, and were made invisible. */
  readonly damaged: number;
}

/** Training leaves a few such splats. Bytes that are no scene give far more. */
const MOST_DAMAGED = 0.01;
const SAMPLES = 10_000;

/** Copies a loader's splats to the start of `splats`, and returns how many it left out as damaged. */
function pack({ attributes }: BufferGeometry, splats: Float32Array): number {
  const [centers, covariances, colors] = ['position', 'covariance', 'color'].map(
    (name) => attributes[name].array,
  );
  const words = new Uint32Array(splats.buffer, splats.byteOffset, splats.length);
  const colorWords = new Uint32Array(colors.buffer, colors.byteOffset, colors.length / 4);
  let damaged = 0;
  for (let i = 0, at = 0; i < colorWords.length; i++, at += SPLAT_WORDS) {
    let sum = 0;
    for (let j = 0; j < 3; j++) sum += centers[3 * i + j];
    for (let j = 0; j < 6; j++) sum += covariances[6 * i + j];
    if (!Number.isFinite(sum)) {
      damaged++;
      continue;
    }
    for (let j = 0; j < 3; j++) splats[at + j] = centers[3 * i + j];
    for (let j = 0; j < 6; j++) splats[at + COVARIANCE_WORD + j] = covariances[6 * i + j];
    words[at + COLOR_WORD] = colorWords[i];
  }
  return damaged;
}

const median = (values: number[]): number => Float64Array.from(values).sort()[values.length >> 1];

/** By medians, because a captured scene has a sky and strays far from its subject. */
function placementOf(splats: Float32Array, upright: boolean): Float32Array {
  const bytes = new Uint8Array(splats.buffer);
  const stride = Math.ceil(splats.length / SPLAT_WORDS / SAMPLES);
  const sample: Float32Array[] = [];
  for (let at = 0, visible = 0; at < splats.length; at += SPLAT_WORDS) {
    if (!bytes[4 * (at + COLOR_WORD) + 3]) continue;
    if (visible++ % stride === 0) sample.push(splats.subarray(at, at + SPLAT_WORDS));
  }
  if (!sample.length) throw new Error('It has no splat that can be seen.');

  const center = [0, 1, 2].map((axis) => median(sample.map((splat) => splat[axis])));
  const distance = median(sample.map((splat) => Math.hypot(...center.map((mid, axis) => splat[axis] - mid))));
  const width = Math.sqrt(median(sample.map((splat) => Math.max(...splat.subarray(COVARIANCE_WORD)))));
  const scale = 1 / (Math.max(distance, 3 * width) || 1);
  const turned = upright ? scale : -scale;
  return mat4.translate(mat4.scaling([scale, turned, turned]), [-center[0], -center[1], -center[2]]);
}

/** Rejects with a sentence for the visitor. A file of more than `most` splats is refused before it is read. */
export async function loadScene(
  file: File,
  most: number,
  report: (fraction: number) => void,
): Promise<Loaded> {
  if (!file.size) throw new Error('It is empty.');
  const source = await openSource(file);
  const [count, limit] = [source.count, most].map((number) => number.toLocaleString('en'));
  if (source.count > most) throw new Error(`It has ${count} splats, and this device can draw ${limit}.`);

  const splats = new Float32Array(SPLAT_WORDS * source.count);
  let [done, damaged] = [0, 0];
  for await (const batch of source.batches()) {
    damaged += pack(batch, splats.subarray(SPLAT_WORDS * done));
    done += batch.attributes.position.count;
    if (damaged > Math.max(1, MOST_DAMAGED * source.count)) {
      throw new Error('It is damaged: too many of its splats have no finite place or size.');
    }
    report(done / source.count);
  }
  return { scene: { splats, placement: placementOf(splats, source.upright) }, damaged };
}
