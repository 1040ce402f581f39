// Sorts the several segments of a piece together, each within its own slots.
#include sort/parts/range
#include segments/parts/heads

// The heads before the invocation's.
var<private> headsBefore: u32;

// For `segmentOf`, which follows a barrier.
fn layNumbers() {
  if (local < HEAD_WORDS) {
    poke(BINS + local, ownHeads);
    poke(BINS + HEAD_WORDS + local, headsBefore);
  }
}

fn segmentOf(index: u32) -> u32 {
  let at = BINS + min(index, CAPACITY - 1) / 32;
  return peek(at + HEAD_WORDS) + countOneBits(peek(at) << (~index & 31)) - 1;
}

// Puts the segment's number above each level.
fn stackLevels(lastSegment: u32) {
  let numberBits = bitLength(lastSegment);
  let unused = 32 - bitLength(span | 1);
  #unroll j DIVISION
  own[j] = (segmentOf(slot(j)) << (32 - numberBits)) | ((own[j] << unused) >> numberBits);
  #end
  setSpan((lastSegment << (32 - numberBits)) | (ALL_BITS >> numberBits));
  exact = false;
  wordsSuffice = false;
}

// Brings words that are in the order of their keys back to their segments, in stable passes on the segment's number.
fn regroupWords(lastSegment: u32) {
  lay(own);
  for (var shift = 0u; shift < bitLength(lastSegment); shift += DIGIT_BITS) {
    own = receive();
    workgroupBarrier();
    layNumbers();
    workgroupBarrier();
    #unroll j DIVISION
    places[j] = (select(segmentOf(own[j] & INDEX_MASK), ALL_BITS, own[j] == ALL_BITS) >> shift) % DIGITS;
    #end
    rankDigits();
    placeDigits();
    send(own);
  }
  #unroll j DIVISION
  own[j] = peek(slot(j));
  #end
}

// Returns the verdict.
fn sortSegments(keys: array<vec2u, DIVISION>, lastSegment: u32) -> u32 {
  layNumbers();
  measureKeys(keys);
  if (lastSegment > 0) {
    stackLevels(lastSegment);
  }
  let verdict = spreadLevels();
  layHeads();
  sortWords(verdict);
  if ((verdict & STAYS_CROWDED) != 0 && lastSegment > 0) {
    regroupWords(lastSegment);
  }
  return verdict;
}
