// Fills a workgroup's slots from runs that lie apart in an array. The first slot of a run, and every 32nd, holds
// what to add to a slot to get its source. A bit for each slot, from the top down, says which start a run.
#include lib/memory

const HEADS = WORKGROUP_SIZE * DIVISION;

// The run may reach past the slots at either end.
fn markRun(start: i32, end: i32, source: u32) {
  let head = u32(max(start, 0));
  let last = min(end, i32(HEADS)) - 1;
  if (i32(head) <= last) {
    atomicOr(&memory[HEADS + head / 32], 0x80000000u >> (head % 32));
    let words = u32(last) / 32 + 1;
    for (var word = head / 32; word < words; word++) {
      poke(max(32 * word, head), source - u32(start));
    }
  }
}

// `heads` is the word with the slot's bit.
fn sourceOf(index: u32, heads: u32) -> u32 {
  let earlier = (heads | 0x80000000) >> (~index & 31);
  return index + peek(index - countOneBits(~earlier & (earlier - 1)));
}
