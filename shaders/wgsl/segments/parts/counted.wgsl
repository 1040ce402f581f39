// Sorts a piece in which every 32 slots have a head. A key's place is the number of keys that precede it in its segment.
#include segments/parts/heads

fn headsAt(word: u32) -> u32 {
  return select(ALL_BITS, peek(CAPACITY + min(word, HEAD_WORDS - 1)), word < HEAD_WORDS);
}

// The start and the end of a slot's segment.
fn segmentAround(index: u32) -> vec2u {
  let word = index / 32;
  let earlier = headsAt(word) & (ALL_BITS >> (~index & 31));
  let later = headsAt(word) ^ earlier;
  let first = word - u32(earlier == 0);
  let last = word + u32(later == 0);
  return vec2u(
    32 * first + bitLength(select(earlier, headsAt(first), earlier == 0)) - 1,
    32 * last + firstTrailingBit(select(later, headsAt(last), later == 0)));
}

fn countedPlace(index: u32) -> u32 {
  let around = segmentAround(index);
  let key = peek(index);
  var place = around.x;
  // A constant bound spares the loop a counter of Dawn's own.
  for (var i = 0u; i < 64; i++) {
    let at = around.x + i;
    if (at >= around.y) {
      break;
    }
    let other = peek(at);
    place += u32(other < key) | (u32(other == key) & u32(at < index));
  }
  return place;
}

fn sortByCounting(keys: array<vec2u, DIVISION>) {
  #unroll j DIVISION
  poke(slot(j), ordered(keys[j]).x);
  #end
  layHeads();
  workgroupBarrier();
  #unroll j DIVISION
  if (holdsKey(j)) {
    let place = rangeStart + countedPlace(slot(j));
    if (KEEP == 0) {
      homeKeys[place] = stored(keys[j]);
    }
    #if VALUES
    homeValues[place] = values[j];
    #end
  }
  #end
}
