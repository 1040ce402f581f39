// Turns each word of the chunk rows into the place where the chunk's keys with that digit go.
// A workgroup takes a few digits; each invocation takes a slice of the rows for one of them.
#include "sort/parts/job.glsl"

const uint BATCH = 8;

// For each slice and digit: the keys with a smaller digit, and the keys with that digit.
shared uvec2 sums[SLICES][SPINE_DIGITS];

uint[BATCH] loadBatch(uint row, uint end, uint digit) {
  uint words[BATCH];
  UNROLL(i, BATCH) {
    words[i] = mix(0, chunkRows[min(row + i, end - 1) * RADIX + digit], row + i < end);
  }
  return words;
}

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

  uvec2 sum = uvec2(0);
  for (uint row = start; row < end; row += BATCH) {
    uint words[BATCH] = loadBatch(row, end, digit);
    UNROLL(i, BATCH) {
      sum += uvec2(words[i] >> 16, words[i] & 0xffff);
    }
  }
  sums[slice][column] = sum;
  barrier();

  uint place = 0;
  UNROLL(other, SLICES) {
    place += sums[other][column].x + mix(0, sums[other][column].y, other < slice);
  }
  for (uint row = start; row < end; row += BATCH) {
    uint words[BATCH] = loadBatch(row, end, digit);
    UNROLL(i, BATCH) {
      if (row + i < end) {
        chunkRows[(row + i) * RADIX + digit] = place;
        place += words[i] & 0xffff;
      }
    }
  }
}
