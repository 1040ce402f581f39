// A radix select. Each pass tallies one more digit of the keys in a bin, and narrows the bin to the digit that holds
// the k-th key. The result is all keys before the bin, and the first `wanted` in it.
#include "lib/raking.glsl"
#include "topk/parts/candidates.glsl"

const uint PASSES = 4u << WIDE;
// A word for each run of DIVISION candidates: a bit for each that is before the bin, and 16 higher, for each in it.
const uint MARKS = MEMORY_WORDS - WORKGROUP_SIZE;

// The digit, the keys of the bin before it, and whether the wanted keys end with it.
shared uvec3 choice;
shared uint total;

// The bin holds the ordered keys whose `known` bits are `prefix`.
uvec2 known = uvec2(0);
uvec2 prefix = uvec2(0);
uint wanted;

// Whatever reads tallies or marks later leaves them clear again.
void clearMemory() {
  for (uint i = local; i < RAKING; i += WORKGROUP_SIZE) {
    memory[i] = 0;
  }
  memory[MARKS + local] = 0;
  if (local == 0) total = 0;
  barrier();
}

uint shiftOf(uint round) {
  return 8 * (PASSES - 1 - round);
}

void tally(uint round) {
  uint shift = shiftOf(round);
  UNROLL(j, DIVISION) {
    uint word = WIDE == 1 && shift >= 32 ? keys[j].y : keys[j].x;
    if ((keys[j] & known) == prefix) atomicAdd(memory[(word >> (shift & 31)) % RADIX], 1);
  }
}

// By the tallies in `memory`. Returns the digit, and whether all keys of the new bin are wanted.
uvec2 narrow(uint round) {
  barrier();
  uint counts[OWN_DIGITS];
  uint sum = 0;
  UNROLL(i, OWN_DIGITS) {
    counts[i] = local * OWN_DIGITS < RADIX ? atomicExchange(memory[local * OWN_DIGITS + i], 0) : 0;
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
  uvec2 lowest = uvec2(shift < 32, WIDE == 1 && shift >= 32) << (shift & 31);
  known |= lowest * (RADIX - 1);
  prefix |= lowest * choice.x;
  wanted -= choice.y;
  return choice.xz;
}

// Writes the loaded tile's part of the result, which starts at `start`, in its old order. `passed` counts the candidates
// before the tile that are before the bin, and in it. `total` gets the tile's own two counts.
void collect(uint tile, uint start, uvec2 passed) {
  UNROLL(j, DIVISION) {
    uint mark = ((keys[j] & known) == prefix ? 0x10000 : 1) << (local % DIVISION);
    if (!below(prefix, keys[j] & known)) atomicOr(memory[MARKS + slot(j) / DIVISION], mark);
  }
  barrier();
  uint marks = atomicExchange(memory[MARKS + local], 0);
  uint own = bitCount(marks & 0xffff) + (bitCount(marks >> 16) << 16);
  uint before = sumBefore(own, RAKING);
  if (local == WORKGROUP_SIZE - 1) total = before + own;
  uvec2 counted = passed + uvec2(before & 0xffff, before >> 16);
  for (uint left = (marks | marks >> 16) & 0xffff; left != 0; left &= left - 1) {
    uint i = findLSB(left);
    uint isBefore = (marks >> i) & 1;
    if (isBefore == 1 || counted.y < wanted) {
      passOn(tile * TILE + local * DIVISION + i, start + counted.x + min(counted.y, wanted));
    }
    counted += uvec2(isBefore, 1 - isBefore);
  }
}
