// Gathers a sample of ordered keys, and clears the counters that `check` will fill.
#include "lib/key.glsl"
#include "lib/sample.glsl"

#define keys parameters.bindings[2]

// Jittered, so that periodic data cannot hide between the samples.
uint samplePosition(uint i) {
  uint hash = i * GOLDEN;
  return i * parameters.stride + (((((hash ^ (hash >> 15)) * GOLDEN) >> 16) * parameters.stride) >> 16);
}

void keep(uint at, uvec2 key) {
  work[at] = key.x;
  if (WIDE == 1) {
    work[at + 1] = key.y;
  }
}

void main() {
  uint i = workgroupIndex() * WORKGROUP_SIZE + gl_LocalInvocationIndex;
  if (i >> parameters.counterBits == 0) {
    work[CHUNK_ROWS + i] = 0;
  }
  uint samples = sampleCount(currentJob().count);
  if (i >= samples) {
    return;
  }
  uvec2 key = ordered(loadKey(keys, samplePosition(i)));
  uint every = fitStep(samples);
  keep(parameters.base + (i << WIDE), key);
  if (i % every == 0) {
    keep(parameters.base + ((samples + i / every) << WIDE), key);
  }
}
