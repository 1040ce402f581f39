/** The constants of lib/raking for a sum over this many invocations, a multiple of 32, and the words that it takes. */
export function rakingShape(RAKED: number) {
  const SEGMENTS = RAKED > 256 ? 32 : Math.min(16, RAKED / 4);
  return { RAKED, SEGMENTS, SEGMENT: RAKED / SEGMENTS, rakingWords: RAKED + 3 * SEGMENTS };
}
