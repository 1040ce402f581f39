// The caller's offsets, none of which is taken to lie past the keys.
#include lib/count

var<private> count: u32;
var<private> segmentCount: u32;

fn readCounts() {
  count = currentCount();
  segmentCount = select(segmentState[JOB_COUNT], parameters.segmentCount, parameters.segmentJob == NO_JOB);
}

fn offsetAt(i: u32) -> u32 {
  return min(segments[min(i, segmentCount)], count);
}
