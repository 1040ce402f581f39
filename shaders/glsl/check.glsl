// Counts the sample's keys in each bucket, and calls off the adaptive sort if one looks too large to finish.
#include "lib/map.glsl"
#include "lib/sample.glsl"
#include "lib/schedule.glsl"

#define keys parameters.bindings[2]

shared uint count;

void main() {
  // Other workgroups may be cancelling the job, so it is read atomically, and only once here.
  if (gl_LocalInvocationIndex == 0) {
    count = atomicOr(state[parameters.job + JOB_COUNT], 0);
  }
  barrier();
  uint i = workgroupIndex() * WORKGROUP_SIZE + gl_LocalInvocationIndex;
  if (i >= sampleCount(count)) {
    return;
  }
  uint prefixBits = 8 * parameters.prefixPasses;
  uint counter = mapped(loadMap(), ordered(loadKey(keys, samplePosition(i)))) >> (32 - prefixBits);
  if (prefixBits > parameters.counterBits) {
    counter = (counter * GOLDEN) >> (32 - parameters.counterBits);
  }
  if (atomicAdd(work[CHUNK_ROWS + counter], 1) == parameters.threshold) {
    refuse(Job(count, 0, parameters.generate));
  }
}
