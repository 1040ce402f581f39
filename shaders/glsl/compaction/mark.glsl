// Counts each chunk's flags, and keeps them as bits: a word for each invocation and tile, for a run of neighbouring flags.
#include "lib/tile.glsl"

// Trades the bits of an invocation's slots for those of its run. DIVISION is odd, so runs start in different banks.
uint marksOfRun(uint ofSlots) {
  barrier();
  memory[slot(0)] = ofSlots;
  // A run that passes the end of one round of slots goes on in the next, so all its bits have one shift.
  memory[slot(1)] = ofSlots >> 1;
  barrier();
  uint first = local * DIVISION;
  uint bits = 0;
  UNROLL(j, DIVISION) {
    bits |= ((memory[first % WORKGROUP_SIZE + j] >> (first / WORKGROUP_SIZE)) & 1) << j;
  }
  return bits;
}

void main() {
  local = gl_LocalInvocationIndex;
  Chunk chunk = chunkFromEnd(workgroupIndex());
  if (chunk.idle) {
    return;
  }
  uint sum = 0;
  for (uint tile = chunk.firstTile; tile < chunk.endTile; tile++) {
    loadTile(flags, tile);
    uint bits = 0;
    UNROLL(j, DIVISION) {
      bits |= min(words[j], 1) << j;
    }
    marks[tile * WORKGROUP_SIZE + local] = marksOfRun(bits);
    sum += bitCount(bits);
  }
  postSum(chunk, sum);
}
