// Sets a bit for each key that starts a segment, and notes any offset that decreases. Keys outside all segments get
// their own positions as indices.
#include "segments/parts/offsets.glsl"

void main() {
  readCounts();
  uint first = workgroupIndex() * WORKGROUP_SIZE + gl_LocalInvocationIndex;
  uint apart = parameters.workgroups * WORKGROUP_SIZE;
  for (uint i = first; i < segmentCount; i += apart) {
    uint start = offsetAt(i);
    uint end = offsetAt(i + 1);
    if (start < end) {
      atomicOr(heads[start / 32], 1u << (start % 32));
    } else if (start > end) {
      atomicExchange(state[DISORDERED], 1);
    }
  }
  if (INDICES == 0) return;
  uint before = offsetAt(0);
  uint covered = max(offsetAt(segmentCount), before) - before;
  for (uint i = first; i < count - covered; i += apart) {
    uint position = i < before ? i : i + covered;
    storeWord(homeValues, position, position);
  }
}
