// Sorts a range of keys completely in workgroup memory, and then moves keys and values home, once.
#include sort/parts/passes
#include sort/parts/bins
#include sort/parts/ties

// Longer bins cost more than passes would. Ties that need the whole keys cost most.
const LONGEST_BIN = 64u;
const LONGEST_TIE = 16u;

// A verdict is `varyingBits` and these flags, as a value that WGSL knows to be uniform.
const CROWDED = 0x100u;
const DROPS_KEYS = 0x200u;
const WORDS_SUFFICE = 0x400u;

var<private> values: array<u32, DIVISION>;

// Finds whether the words go into bins that are short enough, and returns the verdict.
fn spreadWords() -> u32 {
  let exact = varyingBits <= LEADING_BITS;
  let crowded = (exact && span < DIGITS / 2) || fillBins() >= select(LONGEST_TIE, LONGEST_BIN, exact);
  let known = varyingBits | select(0, DROPS_KEYS, dropsKeys) | select(0, WORDS_SUFFICE, wordsSuffice());
  return vote(select(0, CROWDED, crowded) | select(0, known, local == 0));
}

// Leaves the sorted words in `own`.
fn sortWords(verdict: u32) {
  let bits = verdict % CROWDED;
  if ((verdict & CROWDED) == 0) {
    seatWords();
    sortBins();
    if (bits > LEADING_BITS) {
      settleTies();
    }
  } else {
    sortByDigits(bits);
  }
  // This stops the compiler from keeping every slot in a register.
  local += rangeSize & parameters.zero;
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
