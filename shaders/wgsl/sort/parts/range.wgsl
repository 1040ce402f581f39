// Sorts a range of keys completely in workgroup memory, and then moves keys and values home, once.
#include sort/parts/passes
#include sort/parts/bins
#include sort/parts/ties

// Longer bins cost more than passes would. Ties that need the whole keys cost most.
const LONGEST_BIN = 64u;
const LONGEST_TIE = 16u;
const EVENINGS = 2u;

// A verdict is `varyingBits` and these flags, as a value that WGSL knows to be uniform.
const CROWDED = 0x100u;
const STAYS_CROWDED = 0x200u;
const EXACT = 0x400u;
const DROPS_KEYS = 0x800u;
const WORDS_SUFFICE = 0x1000u;

var<private> values: array<u32, DIVISION>;

// Finds whether the levels go into bins that are short enough, if need be after evening them, and returns the verdict.
// Evening cannot spread equal keys.
fn spreadLevels() -> u32 {
  let known = varyingBits | select(0, EXACT, exact) | select(0, DROPS_KEYS, dropsKeys) | select(0, WORDS_SUFFICE, wordsSuffice);
  var verdict = 0u;
  for (var evened = 0u; evened <= EVENINGS; evened++) {
    forgetSlots();
    var flags = select(0, known, local == 0);
    if ((exact && varyingBits <= DIGIT_BITS) || fillBins() >= select(LONGEST_TIE << min(evened, 1), LONGEST_BIN, exact)) {
      flags |= select(CROWDED, STAYS_CROWDED, exact || evened == EVENINGS || hasTwins(own));
    }
    verdict = vote(flags);
    if ((verdict & (CROWDED | STAYS_CROWDED)) != CROWDED) {
      break;
    }
    evenLevels();
  }
  return verdict;
}

// Leaves the sorted words in `own`.
fn sortWords(verdict: u32) {
  let inexact = (verdict & EXACT) == 0;
  forgetSlots();
  makeWords();
  if ((verdict & STAYS_CROWDED) == 0) {
    seatWords();
    sortBins();
    if (inexact) {
      settleTies();
    }
  } else {
    sortByDigits(verdict % CROWDED, inexact);
  }
  forgetSlots();
  #unroll j DIVISION
  own[j] = peek(slot(j));
  #end
}

fn rebuildKeys() {
  var keys: array<vec2u, DIVISION>;
  #unroll j DIVISION
  let key = ((own[j] >> INDEX_BITS) + lowest) ^ parameters.flipLow;
  keys[j] = vec2u(key ^ (FLOAT * (u32(i32(key) >> 31) >> 1)));
  #end
  storeOwnKeys(keys);
}

fn moveKeys() {
  var keys = loadOwnKeys();
  #unroll word 2
  if (word <= WIDE) {
    var plane: array<u32, DIVISION>;
    #unroll j DIVISION
    plane[j] = keys[j][word];
    #end
    lay(plane);
    plane = gather();
    #unroll j DIVISION
    keys[j][word] = plane[j];
    #end
  }
  #end
  storeOwnKeys(keys);
}

fn moveValues() {
  #if VALUES
  lay(values);
  values = gather();
  #unroll j DIVISION
  if (holdsKey(j)) {
    homeValues[rangeStart + slot(j)] = values[j];
  }
  #end
  #end
}

fn moveHome(verdict: u32) {
  let rebuilds = WIDE == 0 && verdict >= WORDS_SUFFICE;
  let wanted = KEEP == 0 || (verdict & DROPS_KEYS) == 0;
  if (wanted && rebuilds) {
    rebuildKeys();
  }
  moveValues();
  if (wanted && !rebuilds) {
    moveKeys();
  }
}
