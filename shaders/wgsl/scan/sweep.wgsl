// Scans each chunk, from the sum of those before it.
#include lib/raking
#include lib/tile

fn itemAt(i: u32) -> u32 {
  #if APART
  return itemsIn[i];
  #else
  return itemsOut[i];
  #end
}

// Where an invocation's run of the tile lies. DIVISION is odd, so runs start in different banks.
fn inRun(j: u32) -> u32 {
  return local % WORKGROUP_SIZE * DIVISION + j;
}

// Trades each invocation's slots for its run, and returns the run's sum.
fn takeRun() -> u32 {
  #unroll j DIVISION
  poke(slot(j), words[j]);
  #end
  workgroupBarrier();
  var sum = 0u;
  #unroll j DIVISION
  words[j] = peek(inRun(j));
  sum += words[j];
  #end
  return sum;
}

// Leaves the tile's results in `memory`, and returns the sum up to its end.
fn scanRun(before: u32) -> u32 {
  var sum = before;
  #unroll j DIVISION
  poke(inRun(j), sum + parameters.inclusive * words[j]);
  sum += words[j];
  #end
  return ofLastInvocation(sum);
}

fn storeTile(tile: u32) {
  let left = itemsFrom(tile);
  #unroll j DIVISION
  words[j] = peek(slot(j));
  #end
  #unroll j DIVISION
  if (slot(j) < left) {
    itemsOut[tile * TILE + slot(j)] = words[j];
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
  var carry = sumOfEarlier(chunk);
  for (var tile = chunk.firstTile; tile < chunk.endTile; tile++) {
    loadTile(tile);
    carry = scanRun(carry + sumBefore(takeRun(), TILE));
    storeTile(tile);
  }
  if (chunk.last && local == 0) {
    sums[0] = carry;
    total[parameters.word] = carry;
  }
}
