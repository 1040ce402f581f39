// Gives each narrow key a word of its own.
#include lib/count
#include lib/narrow

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let count = currentCount();
  if (workgroupIndex(id) >= divideUp(count, TILE)) {
    return;
  }
  let first = workgroupIndex(id) * TILE;
  for (var i = first + local; i < min(first + TILE, count); i += WORKGROUP_SIZE) {
    keysOut[i] = keyAt(i).x;
  }
}
