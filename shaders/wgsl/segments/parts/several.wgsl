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

// Floats of both signs, or with a zero, span hundreds of exponents and crowd into the few at either end. The outer
// eight on each side get three quarters of the levels.
fn stretchEnds() {
  let endBits = select(26, min(55 - window.shift, 29), WIDE == 1);
  let end = 1u << endBits;
  if (FLOAT == 0 || exact || span / 8 <= end) {
    return;
  }
  let far = span - end;
  #unroll j DIVISION
  own[j] = own[j] / 4 + (3u << (29 - endBits)) * (min(own[j], end) + max(own[j], far) - far);
  #end
  setSpan(span / 4 + (3u << 30));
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
fn sortSegments(keys: array<vec2u, DIVISION>, lastSegment: u32, sg: SgBuiltins) -> u32 {
  layNumbers();
  measureKeys(keys);
  stretchEnds();
  if (lastSegment > 0) {
    stackLevels(lastSegment);
  }
  let verdict = spreadLevels();
  let crowded = (verdict & STAYS_CROWDED) != 0;
  if (crowded) {
    joinGroup(sg);
  }
  layHeads();
  sortWords(verdict);
  if (crowded && lastSegment > 0) {
    regroupWords(lastSegment);
  }
  return verdict;
}
