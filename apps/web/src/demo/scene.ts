/** A splat is three floats of centre, four bytes of colour and opacity, and six floats of covariance. */
export const SPLAT_WORDS = 10;
export const COLOR_WORD = 3;
/** The upper triangle, by rows: xx, xy, xz, yy, yz, zz. */
export const COVARIANCE_WORD = 4;

export interface Scene {
  readonly splats: Float32Array<ArrayBuffer>;
  /** The matrix that stands it upright around the origin, at a radius of about 1. */
  readonly placement: Float32Array;
}
