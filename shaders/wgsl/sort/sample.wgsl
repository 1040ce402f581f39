// Gathers the ordered keys that `fit` reads, and clears the counters that `check` will fill.
#include lib/key
#include sort/parts/sample

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let i = workgroupIndex(id) * WORKGROUP_SIZE + local;
  if (i >> parameters.counterBits == 0) {
    counters[i] = 0;
  }
  let count = currentJob().count;
  if (i >= fitSamples(count)) {
    return;
  }
  let key = ordered(vec2u(keys[samplePosition(i * fitStep(count))]));
  let at = i << WIDE;
  sampled[at] = key.x;
  if (WIDE == 1) {
    sampled[at + 1] = key.y;
  }
}
