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
