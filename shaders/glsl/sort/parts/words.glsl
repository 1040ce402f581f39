// A range of keys in one workgroup, as words. A word is a key's leading bits within the range above its index there,
// so no two are equal. Slots past the end get ALL_BITS.
#ifndef WORDS_GLSL
#define WORDS_GLSL
#include "lib/coherent.glsl"
#include "lib/key.glsl"
#include "lib/memory.glsl"

const uint CAPACITY = WORKGROUP_SIZE * DIVISION;
const uint INDEX_MASK = (1u << INDEX_BITS) - 1;
const uint LEADING_BITS = 32 - INDEX_BITS;

// Complemented minimum and maximum, first of the high words and then of what the window shows.
shared uint extremes[4];
shared uint ballot;
shared uint result;

uint rangeStart;
uint rangeSize;
// Whether the sorted keys are unwanted.
bool dropsKeys = false;
// First the keys' levels: numbers from 0 to `span`, in the order of the keys. Then words, whose leading bits are
// those of the levels without the lowest `droppedBits`.
uint own[DIVISION];
uint span;
uint droppedBits;

// The least key, as the window shows it, and the bits of the distance from it in which the keys can differ.
Window window;
uint lowest;
uint firstBit;
uint varyingBits;
// Whether the words hold all of those, and whether they hold all that is wanted. If not, the keys must be at home,
// in their old order.
bool exact;
bool wordsSuffice;

bool holdsKey(uint j) {
  return int(j * WORKGROUP_SIZE) < int(rangeSize - local);
}

// Stops the compiler from keeping every slot, and whether it holds a key, in a register.
void forgetSlots() {
  local += rangeSize & parameters.zero;
}

// A barrier must follow.
void clearWords() {
  if (local < 4) extremes[local] = 0;
  if (local == 0) ballot = 0;
}

// The OR of all invocations' flags. It is also a barrier.
uint vote(uint flags) {
  if (flags != 0) {
    atomicOr(ballot, flags);
  }
  barrier();
  if (local == 0) {
    result = atomicExchange(ballot, 0);
  }
  barrier();
  return result;
}

// The smallest and the largest of all invocations' `own` words.
uvec2 ownRange(uint at) {
  uvec2 range = uvec2(ALL_BITS, 0);
  UNROLL(j, DIVISION) {
    range = uvec2(min(range.x, own[j]), max(range.y, own[j]));
  }
  atomicMax(extremes[at], ~range.x);
  atomicMax(extremes[at + 1], range.y);
  barrier();
  return uvec2(~extremes[at], extremes[at + 1]);
}

void setSpan(uint highest) {
  span = highest;
  droppedBits = max(bitLength(span), LEADING_BITS) - LEADING_BITS;
}

// Slots past the end repeat one of the keys.
void measureKeys(uvec2 keys[DIVISION]) {
  UNROLL(j, DIVISION) {
    keys[j] = ordered(keys[j]);
    own[j] = keys[j].y;
  }
  window = Window(0, 0, 0);
  if (WIDE == 1) {
    uvec2 highWords = ownRange(0);
    window = windowOver(highWords.x, highWords.y);
  }
  UNROLL(j, DIVISION) {
    own[j] = seenThrough(window, keys[j]);
  }
  uvec2 range = ownRange(2);
  lowest = range.x;
  setSpan(range.y - lowest);
  UNROLL(j, DIVISION) {
    own[j] -= lowest;
  }
  uint mask = FLOAT == 1 ? orderedNan().x : parameters.maskLow;
  firstBit = WIDE == 1 ? 0 : bitCount(~mask & (mask - 1));
  droppedBits = max(droppedBits, firstBit);
  varyingBits = window.shift == 0 ? bitLength(span >> firstBit) : 32 + window.shift;
  exact = varyingBits <= LEADING_BITS;
  bool nan = FLOAT == 1 && range.y == ALL_BITS;
  wordsSuffice = WIDE == 0 && exact && (dropsKeys || (parameters.maskLow == ALL_BITS && !nan));
}

void makeWords() {
  UNROLL(j, DIVISION) {
    own[j] = mix(ALL_BITS, (own[j] >> droppedBits << INDEX_BITS) + slot(j), holdsKey(j));
  }
}

// Whether a word repeats among the invocation's first few. Among many equal keys, that is likely in some invocation.
bool hasTwins(uint words[DIVISION]) {
  const uint few = DIVISION < 7 ? DIVISION : 7;
  uint apart = ALL_BITS;
  UNROLL(j, few) {
    UNROLL(i, j) {
      apart = mix(apart, min(apart, words[i] ^ words[j]), holdsKey(j));
    }
  }
  return apart == 0;
}

// Lays out one word for each key, in their old order.
void lay(uint plane[DIVISION]) {
  barrier();
  UNROLL(j, DIVISION) {
    memory[slot(j)] = plane[j];
  }
  barrier();
}

// What was laid out for a word's key.
uint laidFor(uint word) {
  return memory[min(word & INDEX_MASK, CAPACITY - 1)];
}

void gather(out uint plane[DIVISION]) {
  UNROLL(j, DIVISION) {
    plane[j] = laidFor(own[j]);
  }
}

// An invocation reads only the places that it writes.
void loadOwnKeys(out uvec2 keys[DIVISION]) {
  Slice source = sliceFrom(homeKeys, rangeStart + local, 4 << WIDE);
  UNROLL(j, DIVISION) {
    keys[j] = holdsKey(j) ? loadKey(source, j * WORKGROUP_SIZE) : uvec2(0);
  }
}

void storeOwnKeys(uvec2 keys[DIVISION]) {
  Slice target = sliceFrom(homeKeys, rangeStart + local, 4 << WIDE);
  UNROLL(j, DIVISION) {
    if (holdsKey(j)) storeCoherent(target.address, target.first + j * WORKGROUP_SIZE, WIDE, keys[j]);
  }
}

#endif
