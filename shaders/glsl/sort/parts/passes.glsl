// Sorts words whatever their spread, in a stable pass for each digit in which the keys can differ.
#include "lib/places.glsl"
#include "sort/parts/words.glsl"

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

void sortByDigits() {
  lay(own);
  uint at = INDEX_BITS;
  [[dont_unroll]] for (uint shift = 0; shift < varyingBits; shift += DIGIT_BITS, at += DIGIT_BITS) {
    receive(own);
    if (!exact && shift % (2 * DIGIT_BITS) == 0) {
      refillWords(firstBit + shift);
      at = INDEX_BITS;
    }
    UNROLL(j, DIVISION) {
      places[j] = (own[j] >> at) % DIGITS;
    }
    rankDigits();
    placeDigits();
    send(own);
  }
}
