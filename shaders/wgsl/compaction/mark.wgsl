// Counts each chunk's flags, and keeps them as bits: a word for each invocation and tile, with a bit for each slot.
#include lib/tile

fn itemAt(i: u32) -> u32 {
  return flags[i];
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  local = index;
  let chunk = chunkFromEnd(workgroupIndex(id));
  if (chunk.idle) {
    return;
  }
  var sum = 0u;
  for (var tile = chunk.firstTile; tile < chunk.endTile; tile++) {
    loadTile(tile);
    var bits = 0u;
    #unroll j DIVISION
    bits |= min(words[j], 1) << j;
    #end
    marks[tile * WORKGROUP_SIZE + local] = bits;
    sum += countOneBits(bits);
  }
  postSum(chunk, sum);
}
