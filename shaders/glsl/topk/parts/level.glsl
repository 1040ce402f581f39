// The rows that a dispatch works on: the caller's, or their leaders, one for every 2^shift keys.
// With a `rowLength` of 0, all keys are one row.
#include "lib/key.glsl"
#include "lib/narrow.glsl"
#include "lib/count.glsl"

uint rowCount;
uint levelLength;
uint groupCount;

void findLevel() {
  uint count = currentCount();
  bool one = parameters.rowLength == 0;
  rowCount = one ? min(count, 1) : count / parameters.rowLength;
  levelLength = ((max(one ? count : parameters.rowLength, 1) - 1) >> min(parameters.shift, 31)) + 1;
  groupCount = ((levelLength - 1) >> parameters.groupShift) + 1;
}

// A key that `ordered` turns into this one.
uvec2 unordered(uvec2 key) {
  uvec2 bits = key ^ uvec2(parameters.flipLow, parameters.flipHigh);
  uint negative = FLOAT * uint(int(WIDE == 1 ? bits.y : bits.x) >> 31);
  return bits ^ uvec2(negative >> (1 - WIDE), negative >> 1);
}
