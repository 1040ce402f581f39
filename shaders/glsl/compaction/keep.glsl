// Writes each chunk's marked positions, and their keys, after those of the chunks before it.
#include "lib/chunks.glsl"
#include "lib/raking.glsl"

// Lists the tile's marked positions in `memory`, and returns their number.
uint listMarked(uint tile, uint bits) {
  uint rank = sumBefore(bitCount(bits), TILE);
  UNROLL(j, DIVISION) {
    if ((bits & (1u << j)) != 0) {
      memory[rank] = tile * TILE + local * DIVISION + j;
      rank++;
    }
  }
  return ofLastInvocation(rank);
}

void writeList(uint start, uint kept) {
  uint positions[DIVISION];
  UNROLL(j, DIVISION) {
    positions[j] = memory[slot(j)];
  }
  // All loads come before the first store, so that they are in flight at once.
  uint keys[DIVISION];
  UNROLL(j, DIVISION) {
    if (KEYS == 1 && slot(j) < kept) {
      keys[j] = loadWord(keysIn, positions[j]);
    }
  }
  UNROLL(j, DIVISION) {
    if (slot(j) < kept) {
      storeWord(indices, start + slot(j), positions[j]);
      if (KEYS == 1) {
        storeWord(keysOut, start + slot(j), keys[j]);
      }
    }
  }
}

void main() {
  local = gl_LocalInvocationIndex;
  Chunk chunk = chunkAt(workgroupIndex());
  if (chunk.idle) {
    return;
  }
  // Marks are loaded a tile ahead, so that no barrier waits for them.
  uint next = marks[chunk.firstTile * WORKGROUP_SIZE + local];
  uint carry = sumOfEarlier(chunk);
  for (uint tile = chunk.firstTile; tile < chunk.endTile; tile++) {
    uint bits = next;
    next = marks[min(tile + 1, chunk.endTile - 1) * WORKGROUP_SIZE + local];
    uint kept = listMarked(tile, bits);
    writeList(carry, kept);
    carry += kept;
  }
  if (chunk.last && local == 0) {
    sums[0] = carry;
    total[parameters.word] = carry;
  }
}
