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

// Floats of both signs, or with a zero, span hundreds of exponents and crowd into the few at either end. The outer
// eight on each side get three quarters of the levels.
void stretchEnds() {
  uint endBits = WIDE == 1 ? min(55 - window.shift, 29) : 26;
  uint end = 1u << endBits;
  if (FLOAT == 0 || exact || span / 8 <= end) return;
  uint far = span - end;
  UNROLL(j, DIVISION) {
    own[j] = own[j] / 4 + (3u << (29 - endBits)) * (min(own[j], end) + max(own[j], far) - far);
  }
  setSpan(span / 4 + (3u << 30));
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
    forgetSlots();
    receive(own);
    barrier();
    layNumbers();
    barrier();
    UNROLL(j, DIVISION) {
      uint number = segmentOf(min(own[j] & INDEX_MASK, CAPACITY - 1));
      places[j] = (mix(number, ALL_BITS, own[j] == ALL_BITS) >> shift) % DIGITS;
    }
    rankInTurn();
    forgetSlots();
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
  stretchEnds();
  if (lastSegment > 0) stackLevels();
  bool spread = spreadLevels();
  layHeads();
  sortWords(spread);
  if (!spread && lastSegment > 0) regroupWords();
}
