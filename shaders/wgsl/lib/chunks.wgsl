// For a reduce-then-scan. Each workgroup takes a chunk of whole tiles. `sums` holds the total, then each chunk's sum.
#include lib/count
#include lib/reduction

const LAST_WORD = MEMORY_WORDS - 1;

struct Chunk {
  index: u32,
  firstTile: u32,
  endTile: u32,
  idle: bool,
  // With no items, the first chunk is the last, so that there is always one to write the total.
  last: bool,
}

fn chunkAt(index: u32) -> Chunk {
  let tiles = divideUp(currentCount(), TILE);
  let each = max(1, divideUp(tiles, parameters.chunks));
  let used = max(1, divideUp(tiles, each));
  return Chunk(index, index * each, min(tiles, (index + 1) * each), index >= used, index + 1 == used);
}

// The first pass runs backwards, so that the second starts on what is still in the cache.
fn chunkFromEnd(index: u32) -> Chunk {
  return chunkAt(parameters.chunks - 1 - index);
}

fn itemsFrom(tile: u32) -> u32 {
  return currentCount() - tile * TILE;
}

fn postSum(chunk: Chunk, value: u32) {
  let sum = sumOfAll(value, LAST_WORD);
  if (local == 0) {
    sums[1 + chunk.index] = sum;
  }
}

fn sumOfEarlier(chunk: Chunk) -> u32 {
  var sum = 0u;
  for (var i = local; i < chunk.index; i += WORKGROUP_SIZE) {
    sum += sums[1 + i];
  }
  return sumOfAll(sum, LAST_WORD);
}

// The last invocation's value, after a barrier.
fn ofLastInvocation(value: u32) -> u32 {
  if (local == WORKGROUP_SIZE - 1) {
    poke(LAST_WORD, value);
  }
  workgroupBarrier();
  return peek(LAST_WORD);
}
