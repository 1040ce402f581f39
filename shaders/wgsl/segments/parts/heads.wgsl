// Where the segments of a piece start. Each of the first invocations holds a bit for each of 32 slots.
#include sort/parts/words

const HEAD_WORDS = CAPACITY / 32;

var<private> ownHeads: u32;

// A bit for each of those slots that is past the end.
fn ownPadding() -> u32 {
  let filled = rangeSize - min(32 * local, rangeSize);
  return select(0, ALL_BITS << (filled & 31), filled < 32);
}

fn loadHeads() {
  if (32 * local >= rangeSize) {
    return;
  }
  #if LISTED
  let at = rangeStart / 32 + local;
  ownHeads = (heads[at] >> (rangeStart & 31)) | ((heads[at + 1] << 1) << (~rangeStart & 31));
  #else
  let length = parameters.rowLength;
  for (var bit = divideUp(32 * local, length) * length - 32 * local; bit < 32; bit += length) {
    ownHeads |= 1u << bit;
  }
  #end
  ownHeads &= ~ownPadding();
}

// After the slots, with the padding.
fn layHeads() {
  if (local < HEAD_WORDS) {
    poke(CAPACITY + local, ownHeads | ownPadding());
  }
}
