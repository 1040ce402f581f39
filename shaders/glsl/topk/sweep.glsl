// One round of the select, for a k too large for heats. A row has a workgroup for each chunk of its tiles. Each sums the
// tallies of the round before, and so narrows the bin alike. It then tallies its chunk again, or at last collects from it.
#include "lib/coherent.glsl"
#include "topk/parts/radix.glsl"

const uint SLICES = WORKGROUP_SIZE > RADIX ? WORKGROUP_SIZE / RADIX : 1;

// The candidates of earlier chunks that are before the bin, and in it.
uvec2 earlier = uvec2(0);

// Rounds take the two halves of `tallies` in turns.
uint talliesOf(uint round, uint chunk) {
  return (2 * (row * parameters.chunks + chunk) + round % 2) * RADIX;
}

void sumTallies(uint round, uint chunk) {
  for (uint item = local; item < SLICES * RADIX; item += WORKGROUP_SIZE) {
    uvec2 sum = uvec2(0);
    for (uint first = item / RADIX; first < parameters.chunks; first += SHARE * SLICES) {
      UNROLL(j, SHARE) {
        uint other = first + j * SLICES;
        uint count = tallies[talliesOf(round, min(other, parameters.chunks - 1)) + item % RADIX];
        sum += mix(uvec2(0), uvec2(count), lessThan(uvec2(other), uvec2(parameters.chunks, chunk)));
      }
    }
    atomicAdd(memory[item % RADIX], sum.x);
    atomicAdd(memory[EARLIER + item % RADIX], sum.y);
  }
}

void countEarlier(uint limit) {
  for (uint digit = local; digit < limit; digit += WORKGROUP_SIZE) {
    atomicAdd(total, memory[EARLIER + digit]);
  }
  barrier();
  earlier = uvec2(earlier.x + total, memory[EARLIER + limit]);
}

void resume(uint at) {
  known = uvec2(progress[at], progress[at + 1]);
  prefix = uvec2(progress[at + 2], progress[at + 3]);
  wanted = progress[at + 4];
  earlier.x = progress[at + 5];
}

void suspend(uint at) {
  uint words[] = uint[](known.x, known.y, prefix.x, prefix.y, wanted, earlier.x);
  UNROLL(i, PROGRESS_WORDS) {
    progress[at + i] = words[i];
  }
}

void main() {
  local = gl_LocalInvocationIndex;
  row = workgroupIndex() / parameters.chunks;
  findLevel();
  if (row >= rowCount) return;
  uint round = parameters.round;
  uint chunk = workgroupIndex() % parameters.chunks;
  uint at = PROGRESS_WORDS * workgroupIndex();
  findCandidates();
  clearMemory();
  wanted = min(parameters.k, levelLength);
  if (round > 0) {
    resume(at);
    sumTallies(round - 1, chunk);
    countEarlier(narrow(round - 1).x);
    // All have read the progress, which one overwrites.
    bufferBarrier();
  }

  uint tiles = divideUp(mostCandidates(), TILE);
  uint each = divideUp(tiles, parameters.chunks);
  [[dont_unroll]] for (uint tile = chunk * each; tile < min((chunk + 1) * each, tiles); tile++) {
    loadTile(tile);
    if (round < PASSES) {
      tally(round);
    } else {
      collect(tile, row * parameters.k, earlier);
      barrier();
      earlier += uvec2(total & 0xffff, total >> 16);
    }
  }
  if (round == PASSES) return;
  barrier();
  for (uint digit = local; digit < RADIX; digit += WORKGROUP_SIZE) {
    tallies[talliesOf(round, chunk) + digit] = memory[digit];
  }
  if (local == 0) suspend(at);
}
