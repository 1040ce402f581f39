// Sorts a piece in which every 32 slots have a head. A key's place is the number of keys that precede it in its segment.
#include "segments/parts/heads.glsl"

uint headsAt(uint word) {
  return word < HEAD_WORDS ? memory[CAPACITY + word] : ALL_BITS;
}

// The start and the end of a slot's segment.
uvec2 segmentAround(uint index) {
  uint word = index / 32;
  uint earlier = headsAt(word) & (ALL_BITS >> (~index & 31));
  uint later = headsAt(word) ^ earlier;
  return uvec2(
    earlier != 0 ? 32 * word + findMSB(earlier) : 32 * (word - 1) + findMSB(headsAt(word - 1)),
    later != 0 ? 32 * word + findLSB(later) : 32 * (word + 1) + findLSB(headsAt(word + 1)));
}

uint countedPlace(uint index) {
  uvec2 around = segmentAround(index);
  uint key = memory[index];
  uint place = around.x;
  for (uint i = around.x; i < around.y; i++) {
    uint other = memory[i];
    place += uint(mix(other < key, other <= key, i < index));
  }
  return place;
}

void sortByCounting(uvec2 keys[DIVISION]) {
  UNROLL(j, DIVISION) {
    memory[slot(j)] = ordered(keys[j]).x;
  }
  layHeads();
  barrier();
  UNROLL(j, DIVISION) {
    if (holdsKey(j)) {
      uint place = rangeStart + countedPlace(slot(j));
      if (KEEP == 0) storeKey(homeKeys, place, keys[j]);
      if (VALUES == 1) storeWord(homeValues, place, values[j]);
    }
  }
}
