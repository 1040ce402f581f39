// Sorts words that spread over their range: a counting sort into short bins, then networks in registers.
// Each invocation owns a window of DIVISION consecutive words.
#include "lib/network.glsl"
#include "lib/raking.glsl"
#include "sort/parts/words.glsl"

const uint BINS = WORKGROUP_SIZE * OWN_BINS;
// Slots past the end go to the last bins, so that they need no branch.
const uint PADDING_BINS = WORKGROUP_SIZE / 8;
const uint KEY_BINS = BINS - PADDING_BINS;
const uint LOWER = DIVISION / 2;
const uint UPPER = DIVISION - LOWER;

// A word's bin in the high half, and how many came before it in the low. That order is arbitrary.
uint seats[DIVISION];
// Leading bits times this give the bin, with a fraction of as many bits.
uint scale;

void clearBins() {
  UNROLL(j, OWN_BINS) {
    memory[slot(j)] = 0;
  }
}

// Returns the most words that came before one of the invocation's.
uint fillBins() {
  scale = (KEY_BINS << LEADING_BITS) / ((span >> droppedBits) + 1);
  // NVIDIA's compiler guards the addition of a constant with a slow test for equal addresses.
  uint one = min(local + 1, 1);
  uint most = 0;
  UNROLL(j, DIVISION) {
    uint bin = mix(KEY_BINS + local % PADDING_BINS, (own[j] >> droppedBits) * scale >> LEADING_BITS, holdsKey(j));
    uint before = atomicAdd(memory[bin], one);
    most = max(most, holdsKey(j) ? before : 0);
    seats[j] = (bin << 16) + before;
  }
  return most;
}

// Replaces each bin's count with its start.
void sumBins() {
  uint counts[OWN_BINS];
  uint sum = 0;
  UNROLL(j, OWN_BINS) {
    counts[j] = memory[local * OWN_BINS + j];
    sum += counts[j];
  }
  sum = sumBefore(sum, BINS);
  UNROLL(j, OWN_BINS) {
    memory[local * OWN_BINS + j] = sum;
    sum += counts[j];
  }
  barrier();
}

// Gives each bin a share of the levels that suits its count, and spreads its keys over that.
void evenLevels() {
  sumBins();
  // This stops the compiler from keeping what `fillBins` found in registers.
  droppedBits += parameters.zero;
  UNROLL(j, DIVISION) {
    uint leading = own[j] >> droppedBits;
    uint place = leading * scale + ((own[j] - (leading << droppedBits)) * scale >> droppedBits);
    uint bin = place >> LEADING_BITS;
    uint start = memory[bin];
    own[j] = (start << LEADING_BITS) + (memory[bin + 1] - start) * (place % (1u << LEADING_BITS));
  }
  setSpan(rangeSize << LEADING_BITS);
  barrier();
  clearBins();
  barrier();
}

void seatWords() {
  sumBins();
  UNROLL(j, DIVISION) {
    seats[j] = (seats[j] + memory[seats[j] >> 16]) & 0xffff;
  }
  barrier();
  UNROLL(j, DIVISION) {
    memory[seats[j]] = own[j];
  }
  barrier();
}

// Sorts DIVISION words from `first`, of which the first `lower` are one half.
void runNetwork(uint first, uint lower, bool halvesSorted) {
  usedWires = uvec2(8 - lower, 8 - lower + DIVISION);
  UNROLL(j, DIVISION) {
    wires[8 - lower + j] = memory[first + j];
  }
  if (!halvesSorted) {
    sortHalves();
  }
  mergeHalves();
  UNROLL(j, DIVISION) {
    memory[first + j] = wires[8 - lower + j];
  }
}

// Sorts the windows and the windows shifted by half, in turns. The length of a bin bounds the rounds.
void sortBins() {
  uint first = local * DIVISION;
  if (first < rangeSize) runNetwork(first, LOWER, false);
  [[dont_unroll]] for (;;) {
    barrier();
    if (first + DIVISION < rangeSize) runNetwork(first + UPPER, LOWER, true);
    barrier();
    bool unsorted = memory[first + UPPER - 1] > memory[first + UPPER];
    if (vote(uint(unsorted)) == 0) return;
    if (unsorted) runNetwork(first, UPPER, true);
  }
}
