// Sorts a range of keys completely in workgroup memory, and then moves keys and values home, once.
#include "sort/parts/passes.glsl"
#include "sort/parts/bins.glsl"
#include "sort/parts/ties.glsl"

// Longer bins cost more than passes would. Ties that need the whole keys cost most.
const uint LONGEST_BIN = 64;
const uint LONGEST_TIE = 16;
const uint EVENINGS = 2;
const uint CROWDED = 1;
const uint STAYS_CROWDED = 3;

uint values[DIVISION];

// Whether the levels go into bins that are short enough, if need be after evening them. That cannot spread equal keys.
bool spreadLevels() {
  if (exact && varyingBits <= DIGIT_BITS) return false;
  [[dont_unroll]] for (uint evened = 0;; evened++) {
    forgetSlots();
    uint flags = 0;
    if (fillBins() >= (exact ? LONGEST_BIN : LONGEST_TIE << min(evened, 1))) {
      flags = exact || evened == EVENINGS || hasTwins(own) ? STAYS_CROWDED : CROWDED;
    }
    flags = vote(flags);
    if (flags != CROWDED) return flags == 0;
    evenLevels();
  }
}

// Leaves the sorted words in `own`.
void sortWords(bool spread) {
  forgetSlots();
  makeWords();
  if (spread) {
    seatWords();
    sortBins();
    if (!exact) settleTies();
  } else {
    sortByDigits();
  }
  forgetSlots();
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
  if (!dropsKeys && wordsSuffice) rebuildKeys();
  if (VALUES == 1) moveValues();
  if (!dropsKeys && !wordsSuffice) moveKeys();
}
