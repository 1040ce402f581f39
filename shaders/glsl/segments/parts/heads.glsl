// Where the segments of a piece start. Each of the first invocations holds a bit for each of 32 slots.
#ifndef HEADS_GLSL
#define HEADS_GLSL
#include "sort/parts/words.glsl"

const uint HEAD_WORDS = CAPACITY / 32;

uint ownHeads = 0;

// A bit for each of those slots that is past the end.
uint ownPadding() {
  uint filled = rangeSize - min(32 * local, rangeSize);
  return filled < 32 ? ALL_BITS << filled : 0;
}

void loadHeads() {
  if (32 * local >= rangeSize) return;
  if (LISTED == 1) {
    uint at = rangeStart / 32 + local;
    ownHeads = (heads[at] >> (rangeStart & 31)) | (heads[at + 1] << 1 << (~rangeStart & 31));
  } else {
    uint size = parameters.rowLength;
    for (uint bit = divideUp(32 * local, size) * size - 32 * local; bit < 32; bit += size) {
      ownHeads |= 1u << bit;
    }
  }
  ownHeads &= ~ownPadding();
}

// After the slots, with the padding.
void layHeads() {
  if (local < HEAD_WORDS) memory[CAPACITY + local] = ownHeads | ownPadding();
}

#endif
