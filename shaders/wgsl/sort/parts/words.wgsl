// A range of keys in one workgroup, as words. A word is a key's leading bits within the range above its index there,
// so no two are equal. Slots past the end get ALL_BITS.
#include lib/key
#include lib/memory

const CAPACITY = WORKGROUP_SIZE * DIVISION;
const INDEX_MASK = (1u << INDEX_BITS) - 1;
const LEADING_BITS = 32 - INDEX_BITS;

// Complemented minimum and maximum, first of the high words and then of what the window shows.
var<workgroup> extremes: array<atomic<u32>, 4>;
var<workgroup> ballot: atomic<u32>;
var<workgroup> result: u32;

var<private> rangeStart: u32;
var<private> rangeSize: u32;
// Whether the sorted keys are unwanted.
var<private> dropsKeys: bool;
// First the keys' levels: numbers from 0 to `span`, in the order of the keys. Then words, whose leading bits are
// those of the levels without the lowest `droppedBits`.
var<private> own: array<u32, DIVISION>;
var<private> span: u32;
var<private> droppedBits: u32;

// The least key, as the window shows it, and the bits of the distance from it in which the keys can differ.
var<private> window: Window;
var<private> lowest: u32;
var<private> firstBit: u32;
var<private> varyingBits: u32;
// Whether the words hold all of those, and whether they hold all that is wanted. If not, the keys must be at home,
// in their old order.
var<private> exact: bool;
var<private> wordsSuffice: bool;

fn holdsKey(j: u32) -> bool {
  return i32(j * WORKGROUP_SIZE) < i32(rangeSize - local);
}

// Stops the compiler from keeping every slot, and whether it holds a key, in a register.
fn forgetSlots() {
  local += rangeSize & parameters.zero;
}

// The OR of all invocations' flags, as a value that WGSL knows to be uniform. It is also a barrier.
fn vote(flags: u32) -> u32 {
  if (flags != 0) {
    atomicOr(&ballot, flags);
  }
  workgroupBarrier();
  if (local == 0) {
    result = atomicExchange(&ballot, 0);
  }
  return workgroupUniformLoad(&result);
}

// The smallest and the largest of all invocations' `own` words.
fn ownRange(at: u32) -> vec2u {
  var range = vec2u(ALL_BITS, 0);
  #unroll j DIVISION
  range = vec2u(min(range.x, own[j]), max(range.y, own[j]));
  #end
  atomicMax(&extremes[at], ~range.x);
  atomicMax(&extremes[at + 1], range.y);
  workgroupBarrier();
  return vec2u(~atomicLoad(&extremes[at]), atomicLoad(&extremes[at + 1]));
}

fn setSpan(highest: u32) {
  span = highest;
  droppedBits = max(bitLength(span), LEADING_BITS) - LEADING_BITS;
}

// Slots past the end repeat one of the keys.
fn measureKeys(given: array<vec2u, DIVISION>) {
  var keys: array<vec2u, DIVISION>;
  #unroll j DIVISION
  keys[j] = ordered(given[j]);
  own[j] = keys[j].y;
  #end
  #if WIDE
  let highWords = ownRange(0);
  window = windowOver(highWords.x, highWords.y);
  #end
  #unroll j DIVISION
  own[j] = seenThrough(window, keys[j]);
  #end
  let range = ownRange(2);
  lowest = range.x;
  setSpan(range.y - lowest);
  #unroll j DIVISION
  own[j] -= lowest;
  #end
  let mask = select(parameters.maskLow, orderedNan().x, FLOAT == 1);
  firstBit = (1 - WIDE) * countOneBits(~mask & (mask - 1));
  droppedBits = max(droppedBits, firstBit);
  varyingBits = select(32 + window.shift, bitLength(span >> firstBit), window.shift == 0);
  exact = varyingBits <= LEADING_BITS;
  let nan = FLOAT == 1 && range.y == ALL_BITS;
  wordsSuffice = WIDE == 0 && exact && (dropsKeys || (parameters.maskLow == ALL_BITS && !nan));
}

fn makeWords() {
  #unroll j DIVISION
  own[j] = select(ALL_BITS, ((own[j] >> droppedBits) << INDEX_BITS) + slot(j), holdsKey(j));
  #end
}

// Whether a word repeats among the invocation's first few. Among many equal keys, that is likely in some invocation.
fn hasTwins(words: array<u32, DIVISION>) -> bool {
  var twins = false;
  #unroll j 7
  #unroll i 6
  twins |= (i < j) & (words[i % DIVISION] == words[j % DIVISION]) & holdsKey(j);
  #end
  #end
  return twins;
}

// Lays out one word for each key, in their old order.
fn lay(plane: array<u32, DIVISION>) {
  workgroupBarrier();
  #unroll j DIVISION
  poke(slot(j), plane[j]);
  #end
  workgroupBarrier();
}

// What was laid out for a word's key.
fn laidFor(word: u32) -> u32 {
  return peek(min(word & INDEX_MASK, CAPACITY - 1));
}

fn gather() -> array<u32, DIVISION> {
  var plane: array<u32, DIVISION>;
  #unroll j DIVISION
  plane[j] = laidFor(own[j]);
  #end
  return plane;
}

// An invocation reads only the places that it writes.
fn loadOwnKeys() -> array<vec2u, DIVISION> {
  var keys: array<vec2u, DIVISION>;
  if (holdsKey(0)) {
    #unroll j DIVISION
    keys[j] = vec2u(homeKeys[rangeStart + select(local, slot(j), holdsKey(j))]);
    #end
  }
  return keys;
}

fn storeOwnKeys(keys: array<vec2u, DIVISION>) {
  #unroll j DIVISION
  if (holdsKey(j)) {
    homeKeys[rangeStart + slot(j)] = stored(keys[j]);
  }
  #end
}
