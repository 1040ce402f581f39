// Counts the sample's keys in each bucket, and calls off the adaptive sort if one looks too large to finish.
#include map
#include sample
#include schedule

@group(0) @binding(3) var<storage, read_write> keys: array<StoredKey>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let job = currentJob();
  let i = workgroupIndex(id) * WORKGROUP_SIZE + local;
  if (i >= sampleCount(job.count)) {
    return;
  }
  let prefixBits = 8 * parameters.prefixPasses;
  var counter = mapped(loadMap(), ordered(vec2u(keys[samplePosition(i)]))) >> (32 - prefixBits);
  if (prefixBits > parameters.counterBits) {
    counter = (counter * GOLDEN) >> (32 - parameters.counterBits);
  }
  if (atomicAdd(&work[CHUNK_ROWS + counter], 1) == parameters.threshold) {
    refuse(job);
  }
}
