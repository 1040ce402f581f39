// A synthetic stand-in for a scanned scene: a floor, walls and round objects of many sizes, in the space of a camera
// that looks along z. As in a file of splats, neighbours in the input lie on the same patch of a surface.
import { fraction, randomWord } from './random.js';

type Vector = [x: number, y: number, z: number];
/** The point at two coordinates from -1 to 1. */
type Surface = (u: number, v: number) => Vector;

const SURFACES = 64;
/** A surface is a square of flat patches, this many wide. */
const SIDE = 8;
const PATCHES = SURFACES * SIDE * SIDE;
/** For each axis: the patch's corner, and its two edges. */
const PATCH_NUMBERS = 9;
const FLOOR_HEIGHT = -1.5;

/** All have as many points, so the small ones are dense. Each lies wholly in front of the camera. */
function surfaceOf(kind: number, random: () => number): Surface {
  const z = 2 * 40 ** (random() * random());
  const [x, y] = [z * (1.4 * random() - 0.7), z * (0.7 * random() - 0.35)];
  const size = 0.5 * z * 30 ** -random();
  if (kind === 0) return (u, v) => [x + u * size, FLOOR_HEIGHT, z + v * size];
  if (kind === 1) {
    // Many walls nearly face the camera, which crowds their depths.
    const turn = 1.5 * (2 * random() - 1) ** 3;
    return (u, v) => [x + u * size * Math.cos(turn), y + v * size, z + u * size * Math.sin(turn)];
  }
  return (u, v) => {
    const ring = size * Math.sqrt(1 - v * v);
    return [x + ring * Math.cos(Math.PI * u), y + v * size, z + ring * Math.sin(Math.PI * u)];
  };
}

function patchesOf(stream: number): Float64Array {
  const patches = new Float64Array(PATCHES * PATCH_NUMBERS);
  let [drawn, filled] = [0, 0];
  const random = (): number => fraction(randomWord(stream, drawn++));
  const step = 2 / SIDE;
  for (let i = 0; i < SURFACES; i++) {
    const surface = surfaceOf(i % 4, random);
    for (let v = -1; v < 1; v += step) {
      for (let u = -1; u < 1; u += step) {
        const [corner, right, up] = [surface(u, v), surface(u + step, v), surface(u, v + step)];
        for (const [axis, start] of corner.entries()) {
          patches.set([start, right[axis] - start, up[axis] - start], filled);
          filled += 3;
        }
      }
    }
  }
  return patches;
}

/** Gives coordinate `axis` (x, y or z as 0, 1 or 2) of each of the scene's `count` points. */
export function sceneOf(count: number, a: number, b: number): (index: number, axis: number) => number {
  const patches = patchesOf(a ^ b);
  const density = PATCHES / count;
  return (index, axis) => {
    const at = Math.floor(index * density) * PATCH_NUMBERS + 3 * axis;
    const u = fraction(randomWord(a, index));
    const v = fraction(randomWord(b, index));
    return patches[at] + u * patches[at + 1] + v * patches[at + 2];
  };
}
