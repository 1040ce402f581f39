// Brings the keys home after an odd number of passes. After none, it only writes the indices.
#include "lib/pairs.glsl"
#include "lib/stored.glsl"
#include "sort/parts/job.glsl"

// Four items, WORKGROUP_SIZE apart. All loads come before the first store, so that they are in flight at once.
void copyFour(uint first, uint end, Job job) {
  uvec2 keys[4];
  uint values[4];
  UNROLL(j, 4) {
    uint i = min(first + j * WORKGROUP_SIZE, end - 1);
    if (KEEP == 0) keys[j] = loadKey(keysIn, NARROW == 0 ? i : i / 2);
    if (VALUES == 1) values[j] = mix(i, loadWord(valuesIn, i), job.generate == 0);
  }
  UNROLL(j, 4) {
    uint i = first + j * WORKGROUP_SIZE;
    if (i < end) {
      if (KEEP == 0 && job.generate == 0) {
        if (NARROW == 0) storeKey(keysOut, i, keys[j]);
        if (NARROW != 0 && i % 2 == 0) storePair(i, keys[j].x, job.count);
      }
      if (VALUES == 1) storeWord(valuesOut, i, values[j]);
    }
  }
}

void main() {
  Job job = currentJob();
  uint tile = workgroupIndex();
  if (tile >= divideUp(job.count, parameters.tile)) {
    return;
  }
  uint end = min((tile + 1) * parameters.tile, job.count);
  for (uint i = tile * parameters.tile + gl_LocalInvocationIndex; i < end; i += 4 * WORKGROUP_SIZE) {
    copyFour(i, end, job);
  }
}
