// Ranks the digits of a workgroup stably. A group is a subgroup, or 32 consecutive invocations. It has a row of DIGITS
// counters at the start of `memory`, and with no subgroups a row of masks after all the counters. `rankInGroup`
// gives an item's counter in the high half, and how many items that has counted with this one in the low.
#include lib/grid

const DIGITS = 1u << DIGIT_BITS;
const COUNTERS = COUNTER_ROWS * DIGITS;

#if SUBGROUPS
const WIDEST = SG_MAX_SIZE;

// The lanes with one digit read its counter, and the last of them writes it back. WGSL has no subgroup barrier,
// so this assumes that a subgroup's successive atomics stay in order. The self-check tests that on each driver.
fn rankInGroup(group: u32, lane: u32, digit: u32) -> u32 {
  let counter = group % COUNTER_ROWS * DIGITS + digit % DIGITS;
  let peers = sg_match(digit, DIGIT_BITS);
  let counted = (atomicLoad(&memory[counter]) | (counter << 16)) + peers.rank + 1;
  sg_keep_step();
  if (sg_mask_count(peers.mask & ~sg_mask_below(lane + 1)) == 0) {
    atomicStore(&memory[counter], counted);
  }
  return counted;
}
#else
const WIDEST = BARRIER_GROUP;

struct SgBuiltins {
  @builtin(local_invocation_index) local_index: u32,
}

// Lanes find their peers in a mask beside the counter. Clearing it commutes with the next key's marks.
fn rankInGroup(group: u32, lane: u32, digit: u32) -> u32 {
  let counter = group % COUNTER_ROWS * DIGITS + digit % DIGITS;
  let bit = 1u << lane;
  atomicAdd(&memory[COUNTERS + counter], bit);
  workgroupBarrier();
  let peers = atomicLoad(&memory[COUNTERS + counter]);
  let counted = (atomicLoad(&memory[counter]) | (counter << 16)) + countOneBits(peers & (bit - 1)) + 1;
  workgroupBarrier();
  if (peers >> lane == 1) {
    atomicSub(&memory[COUNTERS + counter], peers);
    atomicStore(&memory[counter], counted);
  }
  return counted;
}
#end
