// Writes the tree that divides all keys into buckets of about one size. Every workgroup takes the same sample, and ranks
// a few of its keys by counting.
#include lib/schedule
#include sort/parts/job
#include sort/parts/ranks

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  local = index;
  let count = currentJob().count;
  let buckets = parameters.buckets;
  planSample(max(count, 1), BUCKET_SAMPLES * buckets, 0);
  #unroll j DIVISION
  if (slot(j) < sampleCount) {
    samples[j] = vec2u(givenKeys[samplePosition(slot(j))]);
  }
  #end
  #unroll j DIVISION
  samples[j] = ordered(samples[j]);
  #end
  if (id.x == 0 && local == WORKGROUP_SIZE - 1) {
    schedule(SUBDIVIDE_JOB, Job(count / parameters.tile + buckets, 0, 0), 1);
    cancel(FINISH_JOB);
    atomicStore(&state[OVERSIZED], 0);
  }
  // Half as many again as the mean, and room for the sample's noise.
  // Only the first workgroup's line counts: `resample` replaces the others.
  if (fitLine(id.x * TREE_WORDS, buckets, 3 * sampleCount / buckets / 2 + 14) > 0) {
    rankSamples(0, buckets, id.x * RANKED + local % RANKED);
  }
}
