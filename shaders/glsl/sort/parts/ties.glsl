// Orders the short runs of sorted words whose leading bits tie, by their whole keys.
#include "sort/parts/words.glsl"

// Whether the word at `i` ties with the one before. Where the range has segments, a bit after the words marks the
// first slot of each. Tied words are in their old order, and so already in their segments.
bool tied(uint i, uint word, uint previous) {
  bool head = SEGMENTED == 1 && (memory[CAPACITY + i / 32] >> (i % 32) & 1) == 1;
  return (word ^ previous) <= INDEX_MASK && !head;
}

uvec2 keyOf(uint word) {
  return ordered(loadCoherent(homeKeys, rangeStart + (word & INDEX_MASK), WIDE));
}

// A bit for each word of the invocation's window that is the second of a run.
uint findRuns(uint first) {
  uint found = 0;
  uint previous = memory[max(first, 1) - 1];
  bool inRun = first == 0 || tied(max(first, 1) - 1, previous, memory[max(first, 2) - 2]);
  UNROLL(j, DIVISION) {
    uint word = memory[first + j];
    bool tie = tied(first + j, word, previous) && first + j > 0 && first + j < rangeSize;
    found |= tie && !inRun ? 1u << j : 0;
    inRun = tie;
    previous = word;
  }
  return found;
}

// By insertion. Other runs' owners read only the leading bits of its words, atomically, and those stay the same.
void sortRun(uint start) {
  uint run = memory[start];
  uvec2 greatest = keyOf(run);
  for (uint i = start + 1; i < rangeSize; i++) {
    uint word = atomicOr(memory[i], 0);
    if (!tied(i, word, run)) return;
    uvec2 key = keyOf(word);
    if (!below(key, greatest)) {
      greatest = key;
      continue;
    }
    uint place = i;
    do {
      atomicExchange(memory[place], memory[place - 1]);
    } while (--place > start && below(key, keyOf(memory[place - 1])));
    atomicExchange(memory[place], word);
  }
}

void settleTies() {
  uint found = findRuns(local * DIVISION);
  bufferBarrier();
  for (; found != 0; found &= found - 1) {
    sortRun(local * DIVISION + findLSB(found) - 1);
  }
  bufferBarrier();
}
