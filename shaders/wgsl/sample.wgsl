// Gathers the ordered keys that `fit` reads, and clears the counters that `check` will fill.
#include key
#include sample

@group(0) @binding(2) var<storage, read_write> work: array<u32>;
@group(0) @binding(3) var<storage, read_write> keys: array<StoredKey>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let i = workgroupIndex(id) * WORKGROUP_SIZE + local;
  if (i >> parameters.counterBits == 0) {
    work[CHUNK_ROWS + i] = 0;
  }
  let count = currentJob().count;
  if (i >= fitSamples(count)) {
    return;
  }
  let key = ordered(vec2u(keys[samplePosition(i * fitStep(count))]));
  let at = parameters.base + (i << WIDE);
  work[at] = key.x;
  if (WIDE == 1) {
    work[at + 1] = key.y;
  }
}
