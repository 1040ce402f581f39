// Writes splats in the formats that the demo reads. Places are given as they are to be seen, with y up.
import { gzipSync } from 'node:zlib';

export interface Splat {
  readonly center: number[];
  /** Standard deviations. */
  readonly scale: number[];
  /** Anticlockwise about z, in radians. */
  readonly turn: number;
  /** Red, green, blue and opacity, from 0 to 1. */
  readonly color: number[];
}

const SH_0 = 0.28209479;
const byte = (value: number) => Math.max(0, Math.min(255, Math.round(value)));

/** As training leaves it: y down and z away, with a quaternion of w, x, y, z. */
function trained({ center: [x, y, z], turn }: Splat) {
  return { center: [x, -y, -z], rotation: [Math.cos(turn / 2), 0, 0, -Math.sin(turn / 2)] };
}

export function asSplat(splats: Splat[]): Buffer {
  return Buffer.concat(
    splats.flatMap((splat) => {
      const { center, rotation } = trained(splat);
      return [
        new Uint8Array(Float32Array.of(...center, ...splat.scale).buffer),
        Uint8Array.from([...splat.color.map((c) => 255 * c), ...rotation.map((q) => 128 + 128 * q)], byte),
      ];
    }),
  );
}

export function asPly(splats: Splat[], format = 'binary_little_endian', lineEnd = '\n'): Buffer {
  const numbered = (name: string, length: number) => Array.from({ length }, (_, i) => `${name}_${i}`);
  const names = [
    'x',
    'y',
    'z',
    'nx',
    'ny',
    'nz',
    ...numbered('f_dc', 3),
    ...numbered('f_rest', 9),
    'opacity',
  ];
  names.push(...numbered('scale', 3), ...numbered('rot', 4));
  const rows = splats.map((splat) => {
    const { center, rotation } = trained(splat);
    const [r, g, b, opacity] = splat.color;
    const logit = Math.log(opacity / (1 - opacity));
    const base = [r, g, b].map((channel) => (channel - 0.5) / SH_0);
    return [
      ...center,
      0,
      0,
      0,
      ...base,
      ...Array(9).fill(0),
      logit,
      ...splat.scale.map(Math.log),
      ...rotation,
    ];
  });
  const header = ['ply', `format ${format} 1.0`, 'comment für Tests', `element vertex ${rows.length}`];
  header.push(...names.map((name) => `property float ${name}`), 'end_header');
  const text = (lines: string[]) => Buffer.from(lines.map((line) => line + lineEnd).join(''));
  if (format === 'ascii') return text([...header, ...rows.map((row) => row.join(' '))]);
  const body = Buffer.from(Float32Array.from(rows.flat()).buffer);
  return Buffer.concat([text(header), format === 'binary_big_endian' ? body.swap32() : body]);
}

/** Version 2. `count` is what its header claims. */
export function asSpz(splats: Splat[], count = splats.length): Buffer {
  const column = (bytesOf: (splat: Splat) => number[]) => Uint8Array.from(splats.flatMap(bytesOf), byte);
  const fixed = (value: number) => [0, 8, 16].map((shift) => (Math.round(value * 2 ** 12) >> shift) & 255);
  return gzipSync(
    Buffer.concat([
      new Uint8Array(Uint32Array.of(0x5053474e, 2, count, 12 << 8).buffer),
      column(({ center }) => center.flatMap(fixed)),
      column(({ color }) => [255 * color[3]]),
      column(({ color }) => color.slice(0, 3).map((c) => 255 * (((c - 0.5) / SH_0) * 0.15 + 0.5))),
      column(({ scale }) => scale.map((s) => 16 * (Math.log(s) + 10))),
      column(({ turn }) => [0, 0, Math.sin(turn / 2)].map((q) => 127.5 * (q + 1))),
    ]),
  );
}
