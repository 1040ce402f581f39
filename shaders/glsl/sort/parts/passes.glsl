// Sorts words whatever their spread, in a stable pass for each digit in which the keys can differ.
#include "lib/places.glsl"
#include "sort/parts/words.glsl"

const uint TRIED_BITS = 4 * DIGIT_BITS;

// The bits from `shift` on of a key's distance from the start of the range.
uint bitsFrom(uvec2 key, uint shift) {
  key -= uvec2(window.shift == 0 ? lowest : 0, window.base);
  if (WIDE == 0) return key.x >> (shift & 31);
  return shift >= 32 ? key.y >> (shift & 31) : (key.x >> shift) | (key.y << 1 << (31 - shift));
}

// Gives each word its key's next digits.
void refillWords(uint shift) {
  uvec2 keys[DIVISION];
  uint plane[DIVISION];
  loadOwnKeys(keys);
  UNROLL(j, DIVISION) {
    plane[j] = mix(ALL_BITS, (bitsFrom(ordered(keys[j]), shift) << INDEX_BITS) + slot(j), holdsKey(j));
  }
  lay(plane);
  gather(own);
}

// As `rankDigits`. Within another loop, NVIDIA's driver leaves that one rolled, and then keeps `places` in memory.
void rankInTurn() {
  clearCounters();
  [[dont_unroll]] for (uint turn = 0; turn < DIVISION; turn++) {
    uint place = rankInGroup(lane, group * DIGITS + places[0], places[0]);
    UNROLL(j, DIVISION - 1) {
      places[j] = places[j + 1];
    }
    places[DIVISION - 1] = place;
  }
}

void runPasses(uint firstShift) {
  uint at = INDEX_BITS;
  [[dont_unroll]] for (uint pass = 0; firstShift + pass * DIGIT_BITS < varyingBits; pass++, at += DIGIT_BITS) {
    forgetSlots();
    receive(own);
    if (!exact && pass % 2 == 0) {
      refillWords(firstBit + firstShift + pass * DIGIT_BITS);
      at = INDEX_BITS;
    }
    UNROLL(j, DIVISION) {
      places[j] = (own[j] >> at) % DIGITS;
    }
    rankInTurn();
    forgetSlots();
    placeDigits();
    send(own);
  }
}

uint[DIVISION] orderedWords(uint word) {
  uvec2 keys[DIVISION];
  uint plane[DIVISION];
  loadOwnKeys(keys);
  UNROLL(j, DIVISION) {
    plane[j] = word == 0 ? ordered(keys[j]).x : ordered(keys[j]).y;
  }
  return plane;
}

// Whether the words in `memory` have 64-bit keys in order.
bool keysInOrder() {
  uint previous[DIVISION];
  UNROLL(j, DIVISION) {
    own[j] = memory[slot(j)];
    previous[j] = memory[max(slot(j), 1) - 1];
  }
  uint wrong = 0;
  [[dont_unroll]] for (uint word = 0; word < 2; word++) {
    lay(orderedWords(word));
    UNROLL(j, DIVISION) {
      uvec2 pair = uvec2(laidFor(previous[j]), laidFor(own[j]));
      wrong = mix(wrong, (wrong & ~(1u << j)) | uint(pair.x > pair.y && holdsKey(j)) << j, pair.x != pair.y);
    }
  }
  lay(own);
  return vote(wrong) == 0;
}

// Where long keys repeat, as hashes do, their top digits nearly always settle the order.
void sortByDigits() {
  joinGroup();
  lay(own);
  bool tries = WIDE == 1 && varyingBits > TRIED_BITS * 3 / 2 && vote(uint(hasTwins(orderedWords(0)))) != 0;
  [[dont_unroll]] for (;; tries = false) {
    runPasses(tries ? varyingBits - TRIED_BITS : 0);
    if (!tries || keysInOrder()) return;
  }
}
