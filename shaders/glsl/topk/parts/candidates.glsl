// The keys of a row that are still in the running, in their old order: all of them, those of the GROUPED groups, or
// those that heats have LISTED. `chosen` holds the numbers of the groups, or the positions of the listed keys.
#include "lib/memory.glsl"
#include "topk/parts/level.glsl"

const uint TILE = WORKGROUP_SIZE * DIVISION;

uint row;
// The keys in a row of `keysIn`.
uint rowSize;
uint candidateCount;
// The ordered keys of an invocation's slots. Padding comes last by its key and by its place, so it displaces none.
uvec2 keys[DIVISION];

uint placeOf(uint candidate) {
  uint shift = parameters.groupShift;
  if (GROUPED == 0) return candidate;
  return (loadWord(chosen, row * parameters.k + (candidate >> shift)) << shift) | (candidate & ((1u << shift) - 1));
}

// Counts whole groups.
uint mostCandidates() {
  return GROUPED == 1 ? min(parameters.k, groupCount) << parameters.groupShift : rowSize;
}

void findCandidates() {
  rowSize = LISTED == 1 ? parameters.listed : levelLength;
  uint last = placeOf(mostCandidates() - 1);
  candidateCount = mostCandidates() - (last - min(last, rowSize - 1));
}

void loadTile(uint tile) {
  uint first = min(tile * TILE, candidateCount - 1);
  uint size = tile * TILE == first ? candidateCount - first : 0;
  UNROLL(j, DIVISION) {
    keys[j] = keyAt(row * rowSize + placeOf(first + min(slot(j), candidateCount - 1 - first)));
  }
  UNROLL(j, DIVISION) {
    keys[j] = slot(j) < size ? ordered(keys[j]) : uvec2(ALL_BITS, ALL_BITS * WIDE);
  }
}

// Only a heat passes padding on.
void passOn(uint candidate, uint to) {
  uint place = placeOf(min(candidate, candidateCount - 1));
  uvec2 key = keyAt(row * rowSize + place);
  storeWord(positionsOut, to, LISTED == 1 ? loadWord(chosen, row * rowSize + place) : place);
  storeKey(keysOut, to, candidate < candidateCount ? key : unordered(uvec2(ALL_BITS)));
}
