// Fills a workgroup's slots from runs that lie apart in an array. The first slot of a run, and every 32nd, holds
// what to add to a slot to get its source. A bit for each slot, from the top down, says which do.
#include lib/memory

const HEADS = WORKGROUP_SIZE * DIVISION;

// The run may reach past the slots at either end.
fn markRun(start: i32, end: i32, source: u32) {
  for (var head = u32(max(start, 0)); i32(head) < min(end, i32(HEADS)); head = (head | 31) + 1) {
    atomicOr(&memory[HEADS + head / 32], 0x80000000u >> (head % 32));
    poke(head, source - u32(start));
  }
}

fn sourceOf(index: u32) -> u32 {
  let heads = peek(HEADS + index / 32) >> (~index & 31);
  return index + peek(index - countOneBits(~heads & (heads - 1)));
}
