// Sums each chunk.
#include lib/tile

fn itemAt(i: u32) -> u32 {
  return itemsIn[i];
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
    #unroll j DIVISION
    sum += words[j];
    #end
  }
  postSum(chunk, sum);
}
