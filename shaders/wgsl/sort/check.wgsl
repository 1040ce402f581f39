// Counts the sample's keys in each bucket, and calls off the adaptive sort if one looks too large to finish.
#include sort/parts/map
#include sort/parts/sample
#include sort/parts/schedule

fn counterOf(map: Map, key: vec2u) -> u32 {
  let prefixBits = 8 * parameters.prefixPasses;
  let bucket = mapped(map, ordered(key)) >> (32 - prefixBits);
  return select(bucket, (bucket * GOLDEN) >> (32 - parameters.counterBits), prefixBits > parameters.counterBits);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let job = currentJob();
  let samples = sampleCount(job.count);
  let first = workgroupIndex(id) * CHECK_BATCH * WORKGROUP_SIZE + local;
  if (first >= samples) {
    return;
  }
  var batch: array<vec2u, CHECK_BATCH>;
  #unroll j CHECK_BATCH
  batch[j] = vec2u(keys[samplePosition(min(first + j * WORKGROUP_SIZE, samples - 1))]);
  #end
  let map = loadMap();
  var crowded = false;
  #unroll j CHECK_BATCH
  let weight = u32(first + j * WORKGROUP_SIZE < samples);
  let earlier = atomicAdd(&counters[counterOf(map, batch[j])], weight);
  crowded |= (weight == 1) & (earlier == parameters.bucketSamples);
  #end
  if (crowded) {
    refuse(job);
  }
}
