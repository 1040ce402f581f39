// Scans each chunk, from the sum of those before it.
#include "lib/raking.glsl"
#include "lib/tile.glsl"

// Where an invocation's run of the tile lies. DIVISION is odd, so runs start in different banks.
uint inRun(uint j) {
  return local * DIVISION + j;
}

// Trades each invocation's slots for its run, and returns the run's sum.
uint takeRun() {
  UNROLL(j, DIVISION) {
    memory[slot(j)] = words[j];
  }
  barrier();
  uint sum = 0;
  UNROLL(j, DIVISION) {
    words[j] = memory[inRun(j)];
    sum += words[j];
  }
  return sum;
}

// Leaves the tile's results in `memory`, and returns the sum up to its end.
uint scanRun(uint before) {
  uint sum = before;
  UNROLL(j, DIVISION) {
    memory[inRun(j)] = sum + parameters.inclusive * words[j];
    sum += words[j];
  }
  return ofLastInvocation(sum);
}

void storeTile(uint tile) {
  uint left = itemsFrom(tile);
  UNROLL(j, DIVISION) {
    words[j] = memory[slot(j)];
  }
  UNROLL(j, DIVISION) {
    if (slot(j) < left) {
      storeWord(itemsOut, tile * TILE + slot(j), words[j]);
    }
  }
}

void main() {
  local = gl_LocalInvocationIndex;
  Chunk chunk = chunkAt(workgroupIndex());
  if (chunk.idle) {
    return;
  }
  uint carry = sumOfEarlier(chunk);
  for (uint tile = chunk.firstTile; tile < chunk.endTile; tile++) {
    loadTile(APART == 1 ? itemsIn : itemsOut, tile);
    carry = scanRun(carry + sumBefore(takeRun(), TILE));
    storeTile(tile);
  }
  if (chunk.last && local == 0) {
    sums[0] = carry;
    total[parameters.word] = carry;
  }
}
