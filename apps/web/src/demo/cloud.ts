import { mat4 } from 'wgpu-matrix';
import { COLOR_WORD, COVARIANCE_WORD, type Scene, SPLAT_WORDS } from './scene.js';

const TAU = 2 * Math.PI;
const TUBE = 0.21;
const OPACITY = 0.7;

/** Round splats on a trefoil knot, in no order. */
export function createCloud(count: number): Scene {
  const splats = new Float32Array(SPLAT_WORDS * count);
  const bytes = new Uint8ClampedArray(splats.buffer);
  // At this size, they cover the knot a few times over.
  const variance = 10 / count;
  for (let at = 0; at < splats.length; at += SPLAT_WORDS) {
    const along = TAU * Math.random();
    const around = TAU * Math.random();
    // Most lie on the tube, and the rest drift off it as haze.
    const haze = Math.random() ** 24;
    const tube = TUBE * (1 + 1.6 * haze);
    const outward = 0.78 + 0.36 * Math.cos(3 * along) + tube * Math.cos(around);
    splats[at] = outward * Math.sin(2 * along);
    splats[at + 1] = outward * Math.cos(2 * along);
    splats[at + 2] = 0.42 * Math.sin(3 * along) + tube * Math.sin(around);
    for (const diagonal of [0, 3, 5]) splats[at + COVARIANCE_WORD + diagonal] = variance;

    const color = 4 * (at + COLOR_WORD);
    const upward = Math.cos(around) * Math.cos(2 * along);
    const light = 0.68 + 0.27 * upward + 0.16 * Math.sin(around) + 0.14 * Math.random() + haze;
    for (let channel = 0; channel < 3; channel++) {
      bytes[color + channel] = light * (165 + 90 * Math.cos(along + (channel * TAU) / 3.4));
    }
    bytes[color + 3] = 255 * OPACITY * (1 - 0.8 * haze ** 0.3);
  }
  return { splats, placement: mat4.identity() };
}
