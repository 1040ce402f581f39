const TAU = 2 * Math.PI;
const TUBE = 0.21;
const OPACITY = 0.7;

/** The radius at which `count` splats cover the knot a few times over. */
export function splatRadius(count: number): number {
  return 7 / Math.sqrt(count);
}

/** Splats on a trefoil knot, in no order: three floats of position and four bytes of colour for each. */
export function createCloud(count: number): ArrayBuffer {
  const positions = new Float32Array(4 * count);
  const colors = new Uint8ClampedArray(positions.buffer);
  for (let i = 0; i < count; i++) {
    const along = TAU * Math.random();
    const around = TAU * Math.random();
    // Most lie on the tube, and the rest drift off it as haze.
    const haze = Math.random() ** 24;
    const tube = TUBE * (1 + 1.6 * haze);
    const outward = 0.78 + 0.36 * Math.cos(3 * along) + tube * Math.cos(around);
    positions[4 * i] = outward * Math.sin(2 * along);
    positions[4 * i + 1] = outward * Math.cos(2 * along);
    positions[4 * i + 2] = 0.42 * Math.sin(3 * along) + tube * Math.sin(around);

    const upward = Math.cos(around) * Math.cos(2 * along);
    const light = 0.68 + 0.27 * upward + 0.16 * Math.sin(around) + 0.14 * Math.random() + haze;
    for (let channel = 0; channel < 3; channel++) {
      colors[16 * i + 12 + channel] = light * (165 + 90 * Math.cos(along + (channel * TAU) / 3.4));
    }
    colors[16 * i + 15] = 255 * OPACITY * (1 - 0.8 * haze ** 0.3);
  }
  return positions.buffer;
}
