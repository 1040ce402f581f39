// Brings the keys home after an odd number of passes. After none, it only writes the indices.
#include "lib/pairs.glsl"
#include "lib/stored.glsl"
#include "sort/parts/job.glsl"

void main() {
  Job job = currentJob();
  uint tile = workgroupIndex();
  if (tile >= divideUp(job.count, parameters.tile)) {
    return;
  }
  uint end = min((tile + 1) * parameters.tile, job.count);
  for (uint i = tile * parameters.tile + gl_LocalInvocationIndex; i < end; i += WORKGROUP_SIZE) {
    uint value = i;
    if (job.generate == 0) {
      if (VALUES == 1) {
        value = loadWord(valuesIn, i);
      }
      if (KEEP == 0 && NARROW == 0) storeKey(keysOut, i, loadKey(keysIn, i));
      if (KEEP == 0 && NARROW != 0 && i % 2 == 0) storePair(i, loadWord(keysIn, i / 2), job.count);
    }
    if (VALUES == 1) {
      storeWord(valuesOut, i, value);
    }
  }
}
