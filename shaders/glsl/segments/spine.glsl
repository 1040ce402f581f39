// Turns the chunk rows of each long segment into places. The workgroups of its first few chunks share its digits:
// the more chunks it has, the fewer digits each takes, in more slices.
#include "segments/parts/long.glsl"
#include "sort/parts/slices.glsl"

shared uvec2 sums[RADIX];

Segment owner;
uint rows;
uint slices;

// The first and the end of a slice's rows.
uvec2 rowsOf(uint slice) {
  return owner.firstChunk + min(uvec2(slice, slice + 1) * divideUp(rows, slices), rows);
}

void main() {
  uint local = gl_LocalInvocationIndex;
  uint chunk = workgroupIndex();
  if (chunk >= chunkCount()) return;
  owner = ownerOf(chunk);
  rows = chunksIn(owner.end - owner.start);
  slices = min(1u << bitLength((rows - 1) / BATCH), RADIX / SPINE_DIGITS);
  uint digits = RADIX / slices;
  uint firstDigit = (chunk - owner.firstChunk) * digits;
  if (firstDigit >= RADIX) return;

  for (uint item = local; item < RADIX; item += WORKGROUP_SIZE) {
    uvec2 own = rowsOf(item / digits);
    sums[item] = sumSlice(own.x, own.y, firstDigit + item % digits);
  }
  barrier();
  for (uint item = local; item < RADIX; item += WORKGROUP_SIZE) {
    uint place = owner.start;
    for (uint other = item % digits; other < RADIX; other += digits) {
      place += sums[other].x + (other < item ? sums[other].y : 0);
    }
    uvec2 own = rowsOf(item / digits);
    placeSlice(own.x, own.y, firstDigit + item % digits, place);
  }
}
