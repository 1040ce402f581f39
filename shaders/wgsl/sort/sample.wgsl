// Writes the tree that divides all keys into buckets of about one size. Every workgroup takes the same sample, and ranks
// a few of its keys by counting.
#include lib/schedule
#include sort/parts/job
#include sort/parts/splitters

var<workgroup> ranks: array<atomic<u32>, RANKED>;

// Equal keys are split where their samples lay, so that no bucket is large however often a key repeats.
fn rankSamples(own: u32) {
  laySamples();
  let key = sampleAt(min(own, SAMPLES - 1));
  var rank = 0u;
  let rounds = divideUp(sampleCount, WORKGROUP_SIZE / RANKED * 8);
  for (var round = 0u; round < rounds; round++) {
    let first = slot(round) / RANKED * 8;
    #unroll i 8
    let other = sampleAt(first + i);
    rank += u32(select(below(other, key), first + i < own, all(other == key)));
    #end
  }
  atomicAdd(&ranks[local % RANKED], rank);
  workgroupBarrier();
  if (local >= RANKED || own >= sampleCount) {
    return;
  }
  let share = atomicLoad(&ranks[local]) * parameters.buckets;
  for (var digit = divideUp(share, sampleCount); digit * sampleCount < share + parameters.buckets; digit++) {
    writeSplitter(0, digit, key, own * sampleStride / parameters.tile);
  }
}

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
    rankSamples(id.x * RANKED + local % RANKED);
  }
}
