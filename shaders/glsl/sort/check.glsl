// Counts the sample's keys in each bucket, and calls off the adaptive sort if one looks too large to finish.
#include "sort/parts/map.glsl"
#include "sort/parts/sample.glsl"
#include "sort/parts/schedule.glsl"

shared uint count;

uint counterOf(Map map, uvec2 key) {
  uint prefixBits = 8 * parameters.prefixPasses;
  uint bucket = mapped(map, ordered(key)) >> (32 - prefixBits);
  return prefixBits > parameters.counterBits ? (bucket * GOLDEN) >> (32 - parameters.counterBits) : bucket;
}

void main() {
  // Other workgroups may be cancelling the job, so it is read atomically, and only once here.
  if (gl_LocalInvocationIndex == 0) {
    count = atomicOr(state[parameters.job + JOB_COUNT], 0);
  }
  barrier();
  uint samples = sampleCount(count);
  uint first = workgroupIndex() * CHECK_BATCH * WORKGROUP_SIZE + gl_LocalInvocationIndex;
  if (first >= samples) {
    return;
  }
  uvec2 batch[CHECK_BATCH];
  UNROLL(j, CHECK_BATCH) {
    batch[j] = loadKey(keys, samplePosition(min(first + j * WORKGROUP_SIZE, samples - 1)));
  }
  Map map = loadMap();
  bool crowded = false;
  UNROLL(j, CHECK_BATCH) {
    uint weight = uint(first + j * WORKGROUP_SIZE < samples);
    uint earlier = atomicAdd(counters[counterOf(map, batch[j])], weight);
    crowded = crowded || (weight == 1 && earlier == parameters.bucketSamples);
  }
  if (crowded) {
    refuse(Job(count, 0, parameters.generate));
  }
}
