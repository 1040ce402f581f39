// Brings words that are in the order of their keys back to their segments, in stable passes on the segment's number.
#include "segments/parts/heads.glsl"

uint segmentOf(uint word) {
  uint index = min(word & INDEX_MASK, CAPACITY - 1);
  uint number = memory[HEAD_WORDS + index / 32] + bitCount(memory[index / 32] << (~index & 31)) - 1;
  return word == ALL_BITS ? ALL_BITS : number;
}

void regroupWords() {
  lay(own);
  receive(own);
  barrier();
  uint before = sumBefore(bitCount(ownHeads), 0);
  uint last = vote(local == WORKGROUP_SIZE - 1 ? before + bitCount(ownHeads) - 1 : 0);
  [[dont_unroll]] for (uint shift = 0; shift < bitLength(last); shift += DIGIT_BITS) {
    if (local < HEAD_WORDS) {
      memory[local] = ownHeads;
      memory[HEAD_WORDS + local] = before;
    }
    barrier();
    UNROLL(j, DIVISION) {
      places[j] = (segmentOf(own[j]) >> shift) % DIGITS;
    }
    rankDigits();
    placeDigits();
    send(own);
    if (shift + DIGIT_BITS < bitLength(last)) {
      receive(own);
      barrier();
    }
  }
  UNROLL(j, DIVISION) {
    own[j] = memory[slot(j)];
  }
}
