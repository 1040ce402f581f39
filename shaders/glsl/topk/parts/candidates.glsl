// The keys of a row that are still in the running, in their old order: all of them, or those of the chosen groups.
#include "topk/parts/level.glsl"

uint row;
// The ordered keys of an invocation's share, and their positions in the row. One that lies past the end holds no key.
uvec2 keys[SHARE];
uint positions[SHARE];

uint candidateCount() {
  return GROUPED == 1 ? min(parameters.k, groupCount) << parameters.groupShift : levelLength;
}

bool holdsKey(uint j) {
  return positions[j] < levelLength;
}

// Every `apart`-th candidate from `first`, up to `end`.
void loadShare(uint first, uint apart, uint end) {
  UNROLL(j, SHARE) {
    uint position = min(first + j * apart, end - 1);
    if (GROUPED == 1) {
      uint shift = parameters.groupShift;
      position = (groups[row * parameters.k + (position >> shift)] << shift) | (position & ((1u << shift) - 1));
    }
    positions[j] = first + j * apart < end ? position : ALL_BITS;
  }
  UNROLL(j, SHARE) {
    keys[j] = ordered(keyAt(row * levelLength + min(positions[j], levelLength - 1)));
  }
}
