// Writes the tree that divides all keys into buckets of about one size. Every workgroup takes the same sample, and ranks
// a few of its keys by counting.
#include "lib/schedule.glsl"
#include "sort/parts/job.glsl"
#include "sort/parts/ranks.glsl"

void main() {
  local = gl_LocalInvocationIndex;
  uint workgroup = workgroupIndex();
  uint count = currentJob().count;
  uint buckets = parameters.buckets;
  planSample(max(count, 1), BUCKET_SAMPLES * buckets, 0);
  UNROLL(j, DIVISION) {
    samples[j] = slot(j) < sampleCount ? loadKey(givenKeys, samplePosition(slot(j))) : uvec2(0);
  }
  UNROLL(j, DIVISION) {
    samples[j] = ordered(samples[j]);
  }
  clearFindings();
  if (workgroup == 0 && local == WORKGROUP_SIZE - 1) {
    schedule(SUBDIVIDE_JOB, Job(count / parameters.tile + buckets, 0, 0), 1);
    cancel(FINISH_JOB);
    setState(OVERSIZED, 0);
  }
  // Half as many again as the mean, and room for the sample's noise.
  // Only the first workgroup's line counts: `resample` replaces the others.
  if (!fitLine(workgroup * TREE_WORDS, buckets, 3 * sampleCount / buckets / 2 + 14)) {
    rankSamples(0, buckets, workgroup * RANKED + local % RANKED);
  }
}
