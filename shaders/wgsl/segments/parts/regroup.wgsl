// Brings words that are in the order of their keys back to their segments, in stable passes on the segment's number.
#include sort/parts/passes
#include segments/parts/heads

fn segmentOf(word: u32) -> u32 {
  let index = min(word & INDEX_MASK, CAPACITY - 1);
  let number = peek(HEAD_WORDS + index / 32) + countOneBits(peek(index / 32) << (~index & 31)) - 1;
  return select(number, ALL_BITS, word == ALL_BITS);
}

fn regroupWords() {
  lay(own);
  own = receive();
  workgroupBarrier();
  let before = sumBefore(countOneBits(ownHeads), 0);
  let last = vote(select(0, before + countOneBits(ownHeads) - 1, local == WORKGROUP_SIZE - 1));
  for (var shift = 0u; shift < bitLength(last); shift += DIGIT_BITS) {
    if (local < HEAD_WORDS) {
      poke(local, ownHeads);
      poke(HEAD_WORDS + local, before);
    }
    workgroupBarrier();
    #unroll j DIVISION
    places[j] = (segmentOf(own[j]) >> shift) % DIGITS;
    #end
    rankDigits();
    placeDigits();
    send(own);
    if (shift + DIGIT_BITS < bitLength(last)) {
      own = receive();
      workgroupBarrier();
    }
  }
  #unroll j DIVISION
  own[j] = peek(slot(j));
  #end
}
