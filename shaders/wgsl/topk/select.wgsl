// Selects the first k of a tile of candidates, which stay in registers, and leaves them in their old order.
// Where a row has several tiles, each is a heat, which lists k keys for a later dispatch to select from.
#include topk/parts/radix

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  local = index;
  row = workgroupIndex(id) / parameters.chunks;
  if (workgroupIndex(id) >= rowCount() * parameters.chunks) {
    return;
  }
  let tile = workgroupIndex(id) % parameters.chunks;
  findCandidates();
  loadTile(tile);
  wanted = select(min(parameters.k, levelLength()), parameters.k, parameters.chunks > 1);
  for (var round = 0u; round < PASSES; round++) {
    tally(round);
    if (narrow(round).y == 1) {
      break;
    }
  }
  collect(tile, workgroupIndex(id) * parameters.k, vec2u());
}
