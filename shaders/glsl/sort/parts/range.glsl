// Sorts a range of keys completely in workgroup memory, and then moves keys and values home, once.
#include "sort/parts/passes.glsl"
#include "sort/parts/bins.glsl"
#include "sort/parts/ties.glsl"

// Longer bins cost more than passes would. Ties that need the whole keys cost most.
const uint LONGEST_BIN = 64;
const uint LONGEST_TIE = 16;

uint values[DIVISION];

// Whether the words go into bins that are short enough.
bool spreadWords() {
  bool exact = varyingBits() <= LEADING_BITS;
  if (exact && span < DIGITS / 2) return false;
  return vote(uint(fillBins() >= (exact ? LONGEST_BIN : LONGEST_TIE))) == 0;
}

// Leaves the sorted words in `own`.
void sortWords(bool spread) {
  if (spread) {
    seatWords();
    sortBins();
    if (varyingBits() > LEADING_BITS) settleTies();
  } else {
    sortByDigits(varyingBits());
  }
  // This stops the compiler from keeping every slot in a register.
  local += rangeSize & parameters.zero;
  UNROLL(j, DIVISION) {
    own[j] = memory[slot(j)];
  }
}

void rebuildKeys() {
  uvec2 keys[DIVISION];
  UNROLL(j, DIVISION) {
    uint key = ((own[j] >> INDEX_BITS) + lowest) ^ parameters.flipLow;
    keys[j] = uvec2(FLOAT == 1 ? key ^ (uint(int(key) >> 31) >> 1) : key);
  }
  storeOwnKeys(keys);
}

void moveKeys() {
  uvec2 keys[DIVISION];
  loadOwnKeys(keys);
  UNROLL(word, 1 + WIDE) {
    uint plane[DIVISION];
    UNROLL(j, DIVISION) {
      plane[j] = keys[j][word];
    }
    lay(plane);
    gather(plane);
    UNROLL(j, DIVISION) {
      keys[j][word] = plane[j];
    }
  }
  storeOwnKeys(keys);
}

void moveValues() {
  lay(values);
  gather(values);
  Slice target = sliceFrom(homeValues, rangeStart + local, 4);
  UNROLL(j, DIVISION) {
    if (holdsKey(j)) storeWord(target, j * WORKGROUP_SIZE, values[j]);
  }
}

void moveHome() {
  if (!dropsKeys && wordsSuffice()) rebuildKeys();
  if (VALUES == 1) moveValues();
  if (!dropsKeys && !wordsSuffice()) moveKeys();
}
