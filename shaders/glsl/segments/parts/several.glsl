// Sorts the several segments of a piece together, each within its own slots.
#include "segments/parts/heads.glsl"

// The heads before the invocation's, and the number of the last segment.
uint headsBefore;
uint lastSegment;

// For `segmentOf`, which follows a barrier.
void layNumbers() {
  if (local < HEAD_WORDS) {
    memory[BINS + local] = ownHeads;
    memory[BINS + HEAD_WORDS + local] = headsBefore;
  }
}

uint segmentOf(uint index) {
  return memory[BINS + HEAD_WORDS + index / 32] + bitCount(memory[BINS + index / 32] << (~index & 31)) - 1;
}

// Puts the segment's number above each level.
void stackLevels() {
  uint numberBits = bitLength(lastSegment);
  uint unused = 32 - bitLength(span | 1);
  UNROLL(j, DIVISION) {
    own[j] = (segmentOf(slot(j)) << (32 - numberBits)) | (own[j] << unused >> numberBits);
  }
  setSpan((lastSegment << (32 - numberBits)) | (ALL_BITS >> numberBits));
  exact = false;
  wordsSuffice = false;
}

// Brings words that are in the order of their keys back to their segments, in stable passes on the segment's number.
void regroupWords() {
  lay(own);
  [[dont_unroll]] for (uint shift = 0; shift < bitLength(lastSegment); shift += DIGIT_BITS) {
    receive(own);
    barrier();
    layNumbers();
    barrier();
    UNROLL(j, DIVISION) {
      uint number = segmentOf(min(own[j] & INDEX_MASK, CAPACITY - 1));
      places[j] = (mix(number, ALL_BITS, own[j] == ALL_BITS) >> shift) % DIGITS;
    }
    rankDigits();
    placeDigits();
    send(own);
  }
  UNROLL(j, DIVISION) {
    own[j] = memory[slot(j)];
  }
}

void sortSegments(uvec2 keys[DIVISION]) {
  layNumbers();
  measureKeys(keys);
  if (lastSegment > 0) stackLevels();
  bool spread = spreadLevels();
  layHeads();
  sortWords(spread);
  if (!spread && lastSegment > 0) regroupWords();
}
