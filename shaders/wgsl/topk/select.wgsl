// Selects the first k candidates of a row in one workgroup, and leaves them in their old order.
#include topk/parts/radix

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  local = index;
  row = workgroupIndex(id);
  if (workgroupIndex(id) >= rowCount()) {
    return;
  }
  rowSize = levelLength();
  wanted = min(parameters.k, rowSize);
  for (var round = 0u; round < PASSES; round++) {
    tally(round, 0, candidateCount());
    if (narrow(round).y == 1) {
      break;
    }
  }
  collect(0, candidateCount(), vec2u());
}
