// Sorts words whatever their spread, in a stable pass for each digit in which the keys can differ.
#include lib/places
#include sort/parts/words

// The bits from `shift` on of a key's distance from the start of the range.
fn bitsFrom(given: vec2u, shift: u32) -> u32 {
  let key = given - vec2u(select(0, lowest, window.shift == 0), window.base);
  let low = (key.x >> (shift & 31)) | ((key.y << 1) << (~shift & 31));
  return select(low, key.y >> (shift & 31), WIDE == 1 && shift >= 32);
}

// Gives each word its key's next digits.
fn refillWords(shift: u32) {
  let keys = loadOwnKeys();
  var plane: array<u32, DIVISION>;
  #unroll j DIVISION
  plane[j] = select(ALL_BITS, (bitsFrom(ordered(keys[j]), shift) << INDEX_BITS) + slot(j), holdsKey(j));
  #end
  lay(plane);
  own = gather();
}

// The arguments are `varyingBits` and `!exact`, as values that WGSL knows to be uniform.
fn sortByDigits(bits: u32, refills: bool) {
  lay(own);
  var at = INDEX_BITS;
  for (var shift = 0u; shift < bits; shift += DIGIT_BITS) {
    own = receive();
    if (refills && shift % (2 * DIGIT_BITS) == 0) {
      refillWords(firstBit + shift);
      at = INDEX_BITS;
    }
    #unroll j DIVISION
    places[j] = (own[j] >> at) % DIGITS;
    #end
    rankDigits();
    placeDigits();
    send(own);
    at += DIGIT_BITS;
  }
}
