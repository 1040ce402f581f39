// Ranks the digits of a workgroup stably. A group is a subgroup, or 32 consecutive invocations. It has a row of DIGITS
// counters at the start of `memory`, and with no subgroups a row of masks after all the counters. `rankInGroup`
// gives an item's counter in the high half, and how many items that has counted with this one in the low.
#if SUBGROUPS
#include "vrdx/subgroup/match.glsl"
#endif
#include "lib/grid.glsl"

const uint DIGITS = 1u << DIGIT_BITS;
const uint COUNTERS = COUNTER_ROWS * DIGITS;

#if SUBGROUPS
// The lanes with one digit read its counter, and the last of them writes it back.
uint rankInGroup(uint lane, uint counter, uint digit) {
  SgMatch peers = sg_match(digit, DIGIT_BITS);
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
