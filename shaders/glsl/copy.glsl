// Brings the keys home after an odd number of passes. After none, it only writes the indices.
#include "lib/job.glsl"

#define keysIn parameters.bindings[1]
#define keysOut parameters.bindings[2]
#define valuesIn parameters.bindings[3]
#define valuesOut parameters.bindings[4]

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
      storeKey(keysOut, i, loadKey(keysIn, i));
    }
    if (VALUES == 1) {
      storeWord(valuesOut, i, value);
    }
  }
}
