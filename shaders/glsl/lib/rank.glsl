// Ranks the digits of a workgroup stably. A group is a subgroup, or 32 consecutive invocations. It has a row of RADIX
// counters at the start of `memory`, and with no subgroups a row of masks after all the counters. `rankInGroup`
// gives an item's counter in the high half, and how many items that has counted with this one in the low.
#if SUBGROUPS
#include "vrdx/subgroup/match.glsl"
#endif
#include "lib/grid.glsl"

const uint COUNTERS = COUNTER_ROWS * RADIX;

#if SUBGROUPS
// The lanes with one digit read its counter, and the last of them writes it back.
uint rankInGroup(uint lane, uint counter, uint digit) {
  SgMatch peers = sg_match(digit, 8);
  uint counted = (memory[counter] | (counter << 16)) + peers.rank + 1;
  sg_barrier();
  if (sg_mask_count(peers.mask & ~sg_mask_below(lane + 1)) == 0) {
    memory[counter] = counted;
  }
  sg_barrier();
  return counted;
}
#else
// Lanes find their peers in a mask beside the counter. Clearing it commutes with the next key's marks.
uint rankInGroup(uint lane, uint counter, uint digit) {
  uint bit = 1u << lane;
  atomicAdd(memory[COUNTERS + counter], bit);
  barrier();
  uint peers = memory[COUNTERS + counter];
  uint counted = (memory[counter] | (counter << 16)) + bitCount(peers & (bit - 1)) + 1;
  barrier();
  if (peers >> lane == 1) {
    atomicAdd(memory[COUNTERS + counter], -peers);
    memory[counter] = counted;
  }
  return counted;
}
#endif

// Replaces the low half of each counter with the sum of the earlier groups' counters, less one.
void scanCounters(uint local) {
  UNROLL(i, OWN_DIGITS) {
    uint digit = local + i * WORKGROUP_SIZE;
    if (digit < RADIX) {
      uint sum = ALL_BITS;
      UNROLL(row, COUNTER_ROWS) {
        uint count = memory[row * RADIX + digit];
        memory[row * RADIX + digit] = sum;
        sum += count;
      }
    }
  }
}
