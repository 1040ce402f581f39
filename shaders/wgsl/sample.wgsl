// Gathers a sample of ordered keys, and clears the counters that `check` will fill.
#include key
#include sample

@group(0) @binding(2) var<storage, read_write> work: array<u32>;
@group(0) @binding(3) var<storage, read_write> keys: array<StoredKey>;

// Jittered, so that periodic data cannot hide between the samples.
fn samplePosition(i: u32) -> u32 {
  let hash = i * GOLDEN;
  return i * parameters.stride + (((((hash ^ (hash >> 15)) * GOLDEN) >> 16) * parameters.stride) >> 16);
}

fn keep(at: u32, key: vec2u) {
  work[at] = key.x;
  if (WIDE == 1) {
    work[at + 1] = key.y;
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let i = workgroupIndex(id) * WORKGROUP_SIZE + local;
  if (i >> parameters.counterBits == 0) {
    work[CHUNK_ROWS + i] = 0;
  }
  let samples = sampleCount(currentJob().count);
  if (i >= samples) {
    return;
  }
  let key = ordered(vec2u(keys[samplePosition(i)]));
  let step = fitStep(samples);
  keep(parameters.base + (i << WIDE), key);
  if (i % step == 0) {
    keep(parameters.base + ((samples + i / step) << WIDE), key);
  }
}
