// Counts each chunk's flags, and keeps them as bits: a word for each invocation and tile, for a run of neighbouring flags.
#include lib/tile

fn itemAt(i: u32) -> u32 {
  return flags[i];
}

// Trades the bits of an invocation's slots for those of its run. DIVISION is odd, so runs start in different banks.
fn marksOfRun(ofSlots: u32) -> u32 {
  workgroupBarrier();
  poke(slot(0), ofSlots);
  // A run that passes the end of one round of slots goes on in the next, so all its bits have one shift.
  poke(slot(1), ofSlots >> 1);
  workgroupBarrier();
  let first = slot(0) * DIVISION;
  var bits = 0u;
  #unroll j DIVISION
  bits |= ((peek(first % WORKGROUP_SIZE + j) >> (first / WORKGROUP_SIZE)) & 1) << j;
  #end
  return bits;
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
    marks[tile * WORKGROUP_SIZE + local] = marksOfRun(bits);
    sum += countOneBits(bits);
  }
  postSum(chunk, sum);
}
