// Gathers the ordered keys that `fit` reads, and clears the counters that `check` will fill.
#include "lib/key.glsl"
#include "lib/sample.glsl"

#define keys parameters.bindings[2]

void main() {
  uint i = workgroupIndex() * WORKGROUP_SIZE + gl_LocalInvocationIndex;
  if (i >> parameters.counterBits == 0) {
    work[CHUNK_ROWS + i] = 0;
  }
  uint count = currentJob().count;
  if (i >= fitSamples(count)) {
    return;
  }
  uvec2 key = ordered(loadKey(keys, samplePosition(i * fitStep(count))));
  uint at = parameters.base + (i << WIDE);
  work[at] = key.x;
  if (WIDE == 1) {
    work[at + 1] = key.y;
  }
}
