// A radix select. Each pass tallies one more digit of the keys in a bin, and narrows the bin to the digit that holds
// the k-th key. The result is all keys before the bin, and the first `wanted` in it.
#include "lib/raking.glsl"
#include "topk/parts/candidates.glsl"

const uint TILE = WORKGROUP_SIZE * SHARE;
const uint PASSES = 4u << WIDE;

// The digit, the keys of the bin before it, and whether the wanted keys end with it.
shared uvec3 choice;
shared uint total;

// The bin holds the ordered keys whose `known` bits are `prefix`.
uvec2 known = uvec2(0);
uvec2 prefix = uvec2(0);
uint wanted;

bool inBin(uint j) {
  return holdsKey(j) && (keys[j] & known) == prefix;
}

bool beforeBin(uint j) {
  return holdsKey(j) && below(keys[j] & known, prefix);
}

uint shiftOf(uint round) {
  return 8 * (PASSES - 1 - round);
}

void tally(uint round, uint start, uint end) {
  for (uint digit = local; digit < RADIX; digit += WORKGROUP_SIZE) {
    memory[digit] = 0;
  }
  barrier();
  uint shift = shiftOf(round);
  [[dont_unroll]] for (uint first = start; first < end; first += TILE) {
    loadShare(first + local, WORKGROUP_SIZE, end);
    UNROLL(j, SHARE) {
      uint word = WIDE == 1 && shift >= 32 ? keys[j].y : keys[j].x;
      if (inBin(j)) atomicAdd(memory[(word >> (shift & 31)) % RADIX], 1);
    }
  }
  barrier();
}

// By the tallies in `memory`. Returns the digit, and whether all keys of the new bin are wanted.
uvec2 narrow(uint round) {
  uint counts[OWN_DIGITS];
  uint sum = 0;
  UNROLL(i, OWN_DIGITS) {
    counts[i] = local * OWN_DIGITS < RADIX ? memory[local * OWN_DIGITS + i] : 0;
    sum += counts[i];
  }
  sum = sumBefore(sum, RAKING);
  UNROLL(i, OWN_DIGITS) {
    if (sum < wanted && sum + counts[i] >= wanted) {
      choice = uvec3(local * OWN_DIGITS + i, sum, sum + counts[i] == wanted);
    }
    sum += counts[i];
  }
  barrier();
  uint shift = shiftOf(round);
  uvec2 lowest = uvec2(shift < 32, shift >= 32) << (shift & 31);
  known |= lowest * (RADIX - 1);
  prefix |= lowest * choice.x;
  wanted -= choice.y;
  return choice.xz;
}

// Writes the result in its old order. `passed` counts the candidates before `start` that are before the bin, and in it.
void collect(uint start, uint end, uvec2 passed) {
  [[dont_unroll]] for (uint first = start; first < end; first += TILE) {
    loadShare(first + local * SHARE, 1, end);
    uint own = 0;
    UNROLL(j, SHARE) {
      own += uint(beforeBin(j)) + (uint(inBin(j)) << 16);
    }
    uint before = sumBefore(own, RAKING);
    if (local == WORKGROUP_SIZE - 1) total = before + own;
    uvec2 counted = passed + uvec2(before & 0xffff, before >> 16);
    UNROLL(j, SHARE) {
      if (beforeBin(j) || (inBin(j) && counted.y < wanted)) {
        uint place = row * parameters.k + counted.x + min(counted.y, wanted);
        storeKey(keysOut, place, keyAt(row * levelLength + positions[j]));
        storeWord(positionsOut, place, positions[j]);
      }
      counted += uvec2(beforeBin(j), inBin(j));
    }
    barrier();
    passed += uvec2(total & 0xffff, total >> 16);
  }
}
