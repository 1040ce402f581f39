// For a reduce-then-scan. Each workgroup takes a chunk of whole tiles. `sums` holds the total, then each chunk's sum.
#ifndef CHUNKS_GLSL
#define CHUNKS_GLSL
#include "lib/count.glsl"
#include "lib/reduction.glsl"

const uint LAST_WORD = MEMORY_WORDS - 1;

struct Chunk {
  uint index;
  uint firstTile;
  uint endTile;
  bool idle;
  // With no items, the first chunk is the last, so that there is always one to write the total.
  bool last;
};

Chunk chunkAt(uint index) {
  uint tiles = divideUp(currentCount(), TILE);
  uint each = max(1, divideUp(tiles, parameters.chunks));
  uint used = max(1, divideUp(tiles, each));
  return Chunk(index, index * each, min(tiles, (index + 1) * each), index >= used, index + 1 == used);
}

// The first pass runs backwards, so that the second starts on what is still in the cache.
Chunk chunkFromEnd(uint index) {
  return chunkAt(parameters.chunks - 1 - index);
}

uint itemsFrom(uint tile) {
  return currentCount() - tile * TILE;
}

void postSum(Chunk chunk, uint value) {
  uint sum = sumOfAll(value, LAST_WORD);
  if (local == 0) {
    sums[1 + chunk.index] = sum;
  }
}

uint sumOfEarlier(Chunk chunk) {
  uint sum = 0;
  for (uint i = local; i < chunk.index; i += WORKGROUP_SIZE) {
    sum += sums[1 + i];
  }
  return sumOfAll(sum, LAST_WORD);
}

// The last invocation's value, after a barrier.
uint ofLastInvocation(uint value) {
  if (local == WORKGROUP_SIZE - 1) {
    memory[LAST_WORD] = value;
  }
  barrier();
  return memory[LAST_WORD];
}

#endif
