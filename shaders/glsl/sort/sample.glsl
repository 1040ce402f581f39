// Gathers the ordered keys that `fit` reads, and clears the counters that `check` will fill.
#include "lib/key.glsl"
#include "sort/parts/sample.glsl"

void main() {
  uint i = workgroupIndex() * WORKGROUP_SIZE + gl_LocalInvocationIndex;
  if (i >> parameters.counterBits == 0) {
    counters[i] = 0;
  }
  uint count = currentJob().count;
  if (i >= fitSamples(count)) {
    return;
  }
  uvec2 key = ordered(loadKey(keys, samplePosition(i * fitStep(count))));
  uint at = i << WIDE;
  sampled[at] = key.x;
  if (WIDE == 1) {
    sampled[at + 1] = key.y;
  }
}
