// One workgroup samples all keys, and writes the tree that divides them into buckets of about one size.
#include "lib/schedule.glsl"
#include "sort/parts/job.glsl"
#include "sort/parts/splitters.glsl"

// Equal keys are split where their samples lay, so that no bucket is large however often a key repeats.
void splitTies() {
  barrier();
  UNROLL(j, DIVISION) {
    if (slot(j) < sampleCount) memory[places[j]] = slot(j);
  }
  barrier();
  for (uint node = local + 1; node < RADIX; node += WORKGROUP_SIZE) {
    if (digitOf(node) < parameters.buckets) {
      uint origin = memory[digitOf(node) * sampleCount / parameters.buckets];
      trees[TREE_TILES + node] = origin * sampleStride / parameters.tile;
    }
  }
}

void main() {
  local = gl_LocalInvocationIndex;
  uint count = currentJob().count;
  uint buckets = parameters.buckets;
  planSample(max(count, 1), BUCKET_SAMPLES * buckets);
  UNROLL(j, DIVISION) {
    samples[j] = ordered(loadKey(givenKeys, samplePosition(min(slot(j), sampleCount - 1))));
  }
  clearFindings();
  if (local == WORKGROUP_SIZE - 1) {
    schedule(SUBDIVIDE_JOB, Job(count / parameters.tile + buckets, 0, 0), 1);
    cancel(FINISH_JOB);
    setState(OVERSIZED, 0);
  }
  // Half as many again as the mean, and room for the sample's noise.
  if (!fitLine(0, buckets, 3 * sampleCount / buckets / 2 + 14)) {
    writeSplitters(0, buckets);
    splitTies();
  }
}
