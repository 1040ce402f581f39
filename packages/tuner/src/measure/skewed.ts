// Keys shaped like users' data. All are synthetic, and come from two random streams, `a` and `b`.
import { along, fraction, normalQuantiles, randomWord, scramble } from './random.js';
import { sceneOf } from './scene.js';

/** A key's place in its type's range, as the two words of a 64-bit fraction. 32-bit keys use `high`. */
export interface Shape {
  high(index: number): number;
  low(index: number): number;
}

const SUBJECT_SHARE = 0.9;
const OUTLIER_SHARE = 0.001;
const CULLED_SHARE = 0.4;
const LOG_ZIPF_IDS = Math.log(2 ** 20);
/** A screen of 1920 by 1080 in tiles of 16, and the camera's focal length in tiles. */
const [COLUMNS, ROWS, FOCAL] = [120, 68, 70];

type Depths = (count: number, a: number, b: number) => (index: number) => number;

export const DEPTHS: Readonly<Record<string, Depths | undefined>> = {
  scene(count, a, b) {
    const scene = sceneOf(count, a, b);
    return (i) => scene(i, 2);
  },
  outliers(_, a, b) {
    const normal = normalQuantiles();
    return (i) => {
      const choice = fraction(randomWord(b, i));
      const share = fraction(randomWord(a, i));
      if (choice < SUBJECT_SHARE) return 4 + 0.1 * along(normal, share);
      return choice < 1 - OUTLIER_SHARE ? 5 + 95 * share * share : 1e3 * 1e3 ** share;
    };
  },
  culled(_, a, b) {
    const logNormal = normalQuantiles().map(Math.exp);
    return (i) =>
      fraction(randomWord(b, i)) < CULLED_SHARE
        ? Number.POSITIVE_INFINITY
        : along(logNormal, fraction(randomWord(a, i)));
  },
};

/** Puts two zeros between each two of the low 10 bits. */
function spaced(bits: number): number {
  let x = bits & 0x3ff;
  x = (x | (x << 16)) & 0x030000ff;
  x = (x | (x << 8)) & 0x0300f00f;
  x = (x | (x << 4)) & 0x030c30c3;
  return (x | (x << 2)) & 0x09249249;
}

/** Morton codes of 30 or 60 bits, of points in no order on a lumpy ball. */
export function morton(wide: boolean, a: number, b: number): Shape {
  /** Interleaves 10 of each coordinate's 20 bits. */
  const code = (i: number, shift: number): number => {
    // A point of an octahedron, pushed out onto the ball.
    const u = randomWord(a, i) / 2 ** 31;
    const v = randomWord(b, i) / 2 ** 31;
    const z = 1 - Math.abs(u) - Math.abs(v);
    const x = z < 0 ? u + Math.sign(u) * z : u;
    const y = z < 0 ? v + Math.sign(v) * z : v;
    const inverse = 1 / Math.sqrt(x * x + y * y + z * z);
    const scale = 2 ** 20 * inverse * (0.45 + 0.4 * x * y * z * inverse * inverse * inverse);
    return (
      (spaced((2 ** 19 + x * scale) >> shift) << 2) |
      (spaced((2 ** 19 + y * scale) >> shift) << 1) |
      spaced((2 ** 19 + z * scale) >> shift)
    );
  };
  return { high: (i) => code(i, 10) >>> (wide ? 2 : 0), low: (i) => (code(i, 10) << 30) | code(i, 0) };
}

/** Hashes of a million ids, of which the one of rank k comes about 1/k as often as the first. */
export function zipf(a: number, b: number): Shape {
  const rank = (i: number): number => Math.exp(LOG_ZIPF_IDS * fraction(randomWord(a, i))) | 0;
  return { high: (i) => scramble(rank(i) + b), low: (i) => randomWord(b, rank(i)) };
}

/** What a tile rasteriser sorts: each of the scene's points, once for each of the four tiles that it covers. */
export function tileAndDepth(count: number, a: number, b: number): Shape {
  const scene = sceneOf(Math.ceil(count / 4), a, b);
  const depth = new Float32Array(1);
  const depthBits = new Int32Array(depth.buffer);
  let [point, column, row] = [-1, 0, 0];
  const project = (i: number): void => {
    if (point === i >>> 2) return;
    point = i >>> 2;
    depth[0] = scene(point, 2);
    // What lies off the screen comes back in on its other side, so these stay positive.
    column = (8.5 * COLUMNS + (FOCAL * scene(point, 0)) / depth[0]) | 0;
    row = (8.5 * ROWS + (FOCAL * scene(point, 1)) / depth[0]) | 0;
  };
  return {
    high(i) {
      project(i);
      return ((row + ((i >>> 1) & 1)) % ROWS) * COLUMNS + ((column + (i & 1)) % COLUMNS);
    },
    low(i) {
      project(i);
      return depthBits[0];
    },
  };
}
