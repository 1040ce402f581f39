// Writes each chunk's marked positions, and their keys, after those of the chunks before it.
#include lib/chunks
#include lib/raking

// Lists the tile's marked positions in `memory`, and returns their number.
fn listMarked(tile: u32, bits: u32) -> u32 {
  var rank = sumBefore(countOneBits(bits), TILE);
  #unroll j DIVISION
  if ((bits & (1u << j)) != 0) {
    poke(rank, tile * TILE + local * DIVISION + j);
    rank++;
  }
  #end
  return ofLastInvocation(rank);
}

fn writeList(start: u32, kept: u32) {
  var positions: array<u32, DIVISION>;
  #unroll j DIVISION
  positions[j] = peek(slot(j));
  #end
  #if KEYS
  // All loads come before the first store, so that they are in flight at once.
  var keys: array<u32, DIVISION>;
  #unroll j DIVISION
  if (slot(j) < kept) {
    keys[j] = keysIn[positions[j]];
  }
  #end
  #end
  #unroll j DIVISION
  if (slot(j) < kept) {
    indices[start + slot(j)] = positions[j];
    #if KEYS
    keysOut[start + slot(j)] = keys[j];
    #end
  }
  #end
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  local = index;
  let chunk = chunkAt(workgroupIndex(id));
  if (chunk.idle) {
    return;
  }
  // Marks are loaded a tile ahead, so that no barrier waits for them.
  var next = marks[chunk.firstTile * WORKGROUP_SIZE + local];
  var carry = sumOfEarlier(chunk);
  for (var tile = chunk.firstTile; tile < chunk.endTile; tile++) {
    let bits = next;
    next = marks[min(tile + 1, chunk.endTile - 1) * WORKGROUP_SIZE + local];
    let kept = listMarked(tile, bits);
    writeList(carry, kept);
    carry += kept;
  }
  if (chunk.last && local == 0) {
    sums[0] = carry;
    total[parameters.word] = carry;
  }
}
