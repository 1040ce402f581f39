// Sorts words whatever their spread, in a stable pass for each digit in which the keys can differ.
#include lib/places
#include sort/parts/words

const TRIED_BITS = 4 * DIGIT_BITS;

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

fn runPasses(firstShift: u32, bits: u32, refills: bool) {
  var at = INDEX_BITS;
  for (var shift = firstShift; shift < bits; shift += DIGIT_BITS) {
    forgetSlots();
    own = receive();
    if (refills && (shift - firstShift) % (2 * DIGIT_BITS) == 0) {
      refillWords(firstBit + shift);
      at = INDEX_BITS;
    }
    #unroll j DIVISION
    places[j] = (own[j] >> at) % DIGITS;
    #end
    rankDigits();
    forgetSlots();
    placeDigits();
    send(own);
    at += DIGIT_BITS;
  }
}

#if WIDE
fn orderedWords(word: u32) -> array<u32, DIVISION> {
  let keys = loadOwnKeys();
  var plane: array<u32, DIVISION>;
  #unroll j DIVISION
  plane[j] = select(ordered(keys[j]).y, ordered(keys[j]).x, word == 0);
  #end
  return plane;
}

// Whether the words in `memory` have their keys in order.
fn keysInOrder() -> bool {
  var previous: array<u32, DIVISION>;
  #unroll j DIVISION
  own[j] = peek(slot(j));
  previous[j] = peek(max(slot(j), 1) - 1);
  #end
  var wrong = 0u;
  for (var word = 0u; word < 2; word++) {
    lay(orderedWords(word));
    #unroll j DIVISION
    let pair = vec2u(laidFor(previous[j]), laidFor(own[j]));
    wrong = select(wrong, (wrong & ~(1u << j)) | (u32((pair.x > pair.y) & holdsKey(j)) << j), pair.x != pair.y);
    #end
  }
  lay(own);
  return vote(wrong) == 0;
}
#end

// The arguments are `varyingBits` and `!exact`, as values that WGSL knows to be uniform.
fn sortByDigits(bits: u32, refills: bool) {
  lay(own);
  #if WIDE
  // Where long keys repeat, as hashes do, their top digits nearly always settle the order.
  var tries = bits > TRIED_BITS * 3 / 2 && vote(u32(hasTwins(orderedWords(0)))) != 0;
  loop {
    runPasses(select(0, bits - TRIED_BITS, tries), bits, refills);
    if (!tries || keysInOrder()) {
      return;
    }
    tries = false;
  }
  #else
  runPasses(0, bits, refills);
  #end
}
