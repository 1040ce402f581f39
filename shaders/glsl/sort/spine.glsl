// Turns each word of the chunk rows into the place where the chunk's keys with that digit go.
// A workgroup takes a few digits; each invocation takes a slice of the rows for one of them.
#include "sort/parts/job.glsl"
#include "sort/parts/slices.glsl"

// For each slice and digit: the keys with a smaller digit, and the keys with that digit.
shared uvec2 sums[SLICES][SPINE_DIGITS];

void main() {
  uint rows = divideUp(currentJob().count, parameters.chunkTiles * parameters.tile);
  if (rows == 0 || workgroupIndex() >= RADIX / SPINE_DIGITS) {
    return;
  }
  uint column = gl_LocalInvocationIndex % SPINE_DIGITS;
  uint slice = gl_LocalInvocationIndex / SPINE_DIGITS;
  uint digit = workgroupIndex() * SPINE_DIGITS + column;
  uint start = slice * divideUp(rows, SLICES);
  uint end = min(start + divideUp(rows, SLICES), rows);

  sums[slice][column] = sumSlice(start, end, digit);
  barrier();

  uint place = 0;
  UNROLL(other, SLICES) {
    place += sums[other][column].x + mix(0, sums[other][column].y, other < slice);
  }
  placeSlice(start, end, digit, place);
}
