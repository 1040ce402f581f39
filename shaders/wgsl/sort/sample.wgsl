// One workgroup samples all keys, and writes the tree that divides them into buckets of about one size.
#include lib/schedule
#include sort/parts/job
#include sort/parts/splitters

// Equal keys are split where their samples lay, so that no bucket is large however often a key repeats.
fn splitTies() {
  workgroupBarrier();
  #unroll j DIVISION
  if (slot(j) < sampleCount) {
    poke(places[j], slot(j));
  }
  #end
  workgroupBarrier();
  for (var node = local + 1; node < RADIX; node += WORKGROUP_SIZE) {
    if (digitOf(node) < parameters.buckets) {
      let origin = peek(digitOf(node) * sampleCount / parameters.buckets);
      trees[TREE_TILES + node] = origin * sampleStride / parameters.tile;
    }
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) index: u32) {
  local = index;
  let count = currentJob().count;
  let buckets = parameters.buckets;
  planSample(max(count, 1), BUCKET_SAMPLES * buckets, 0);
  #unroll j DIVISION
  samples[j] = ordered(vec2u(givenKeys[samplePosition(min(slot(j), sampleCount - 1))]));
  #end
  if (local == WORKGROUP_SIZE - 1) {
    schedule(SUBDIVIDE_JOB, Job(count / parameters.tile + buckets, 0, 0), 1);
    cancel(FINISH_JOB);
    atomicStore(&state[OVERSIZED], 0);
  }
  // Half as many again as the mean, and room for the sample's noise.
  let unsorted = fitLine(0, buckets, 3 * sampleCount / buckets / 2 + 14);
  if (unsorted > 0) {
    writeSplitters(0, buckets, unsorted);
    splitTies();
  }
}
