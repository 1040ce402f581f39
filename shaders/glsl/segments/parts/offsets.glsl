// The caller's offsets, none of which is taken to lie past the keys.
#include "lib/count.glsl"

uint count;
uint segmentCount;

void readCounts() {
  count = currentCount();
  segmentCount = parameters.segmentJob == NO_JOB ? parameters.segmentCount : segmentState[JOB_COUNT];
}

uint offsetAt(uint i) {
  return min(loadWord(segments, min(i, segmentCount)), count);
}
