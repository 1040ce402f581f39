// Orders the short runs of sorted words whose leading bits tie, by their whole keys.
#include sort/parts/words

// Whether the word at `i` ties with the one before. Where the range has segments, a bit after the words marks the
// first slot of each. Tied words are in their old order, and so already in their segments.
fn tied(i: u32, word: u32, previous: u32) -> bool {
  return ((word ^ previous) <= INDEX_MASK) & (SEGMENTED == 0 || (peek(CAPACITY + i / 32) >> (i % 32)) % 2 == 0);
}

fn keyOf(word: u32) -> vec2u {
  return ordered(vec2u(homeKeys[rangeStart + (word & INDEX_MASK)]));
}

// A bit for each word of the invocation's window that is the second of a run.
fn findRuns() -> u32 {
  let first = slot(0) * DIVISION;
  var found = 0u;
  var previous = peek(max(first, 1) - 1);
  var inRun = tied(max(first, 1) - 1, previous, peek(max(first, 2) - 2));
  #unroll j DIVISION
  let word = peek(first + j);
  let tie = tied(first + j, word, previous) & (first + j > 0) & (first + j < rangeSize);
  found |= select(0, 1u << j, tie & !inRun);
  inRun = tie;
  previous = word;
  #end
  return found;
}

// By insertion. Other runs' owners read only the leading bits of its words, and those stay the same.
fn sortRun(start: u32) {
  let run = peek(start);
  var greatest = keyOf(run);
  for (var i = start + 1; i < rangeSize && tied(i, peek(i), run); i++) {
    let word = peek(i);
    let key = keyOf(word);
    if (!below(key, greatest)) {
      greatest = key;
      continue;
    }
    var place = i;
    for (; place == i || (place > start && below(key, keyOf(peek(place - 1)))); place--) {
      poke(place, peek(place - 1));
    }
    poke(place, word);
  }
}

fn settleTies() {
  let first = slot(0) * DIVISION;
  var found = findRuns();
  storageBarrier();
  workgroupBarrier();
  for (; found != 0; found &= found - 1) {
    sortRun(first + countOneBits(~found & (found - 1)) - 1);
  }
  storageBarrier();
  workgroupBarrier();
}
