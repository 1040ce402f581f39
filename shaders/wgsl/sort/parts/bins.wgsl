// Sorts words that spread over their range: a counting sort into short bins, then networks in registers.
// Each invocation owns a window of DIVISION consecutive words.
#include lib/network
#include lib/raking
#include sort/parts/words

const BINS = WORKGROUP_SIZE * OWN_BINS;
// Slots past the end go to the last bins, so that they need no branch.
const PADDING_BINS = WORKGROUP_SIZE / 8;
const KEY_BINS = BINS - PADDING_BINS;
const LOWER = DIVISION / 2;
const UPPER = DIVISION - LOWER;

// A word's bin in the high half, and how many came before it in the low. That order is arbitrary.
var<private> seats: array<u32, DIVISION>;
// Leading bits times this give the bin, with a fraction of as many bits.
var<private> scale: u32;

fn clearBins() {
  #unroll j OWN_BINS
  poke(slot(j), 0);
  #end
}

// Returns the most words that came before one of the invocation's.
fn fillBins() -> u32 {
  scale = (KEY_BINS << LEADING_BITS) / ((span >> droppedBits) + 1);
  // NVIDIA's compiler guards the addition of a constant with a slow test for equal addresses.
  let one = min(local + 1, 1);
  var most = 0u;
  #unroll j DIVISION
  let bin = select(KEY_BINS + local % PADDING_BINS, ((own[j] >> droppedBits) * scale) >> LEADING_BITS, holdsKey(j));
  let before = atomicAdd(&memory[bin], one);
  most = max(most, select(0, before, holdsKey(j)));
  seats[j] = (bin << 16) + before;
  #end
  return most;
}

// Replaces each bin's count with its start.
fn sumBins() {
  let first = slot(0) * OWN_BINS;
  var counts: array<u32, OWN_BINS>;
  var sum = 0u;
  #unroll j OWN_BINS
  counts[j] = peek(first + j);
  sum += counts[j];
  #end
  sum = sumBefore(sum, BINS);
  #unroll j OWN_BINS
  poke(first + j, sum);
  sum += counts[j];
  #end
  workgroupBarrier();
}

// Gives each bin a share of the levels that suits its count, and spreads its keys over that.
fn evenLevels() {
  sumBins();
  // This stops the compiler from keeping what `fillBins` found in registers.
  droppedBits += parameters.zero;
  #unroll j DIVISION
  let leading = own[j] >> droppedBits;
  let place = leading * scale + (((own[j] - (leading << droppedBits)) * scale) >> droppedBits);
  let bin = min(place >> LEADING_BITS, KEY_BINS - 1);
  let start = peek(bin);
  own[j] = (start << LEADING_BITS) + (peek(bin + 1) - start) * (place % (1u << LEADING_BITS));
  #end
  setSpan(rangeSize << LEADING_BITS);
  workgroupBarrier();
  clearBins();
  workgroupBarrier();
}

fn seatWords() {
  sumBins();
  #unroll j DIVISION
  seats[j] = (seats[j] + peek(seats[j] >> 16)) & 0xffff;
  #end
  workgroupBarrier();
  #unroll j DIVISION
  poke(seats[j], own[j]);
  #end
  workgroupBarrier();
}

// Sorts DIVISION words from `start`, of which the first `lower` are one half.
fn runNetwork(start: u32, lower: u32, halvesSorted: bool) {
  let first = min(start, CAPACITY - DIVISION);
  usedWires = vec2u(8 - lower, 8 - lower + DIVISION);
  #unroll j DIVISION
  wires[8 - lower + j] = peek(first + j);
  #end
  if (!halvesSorted) {
    sortHalves();
  }
  mergeHalves();
  #unroll j DIVISION
  poke(first + j, wires[8 - lower + j]);
  #end
}

// Sorts the windows and the windows shifted by half, in turns. The length of a bin bounds the rounds.
fn sortBins() {
  let first = slot(0) * DIVISION;
  if (first < rangeSize) {
    runNetwork(first, LOWER, false);
  }
  loop {
    workgroupBarrier();
    if (first + DIVISION < rangeSize) {
      runNetwork(first + UPPER, LOWER, true);
    }
    workgroupBarrier();
    let unsorted = peek(first + UPPER - 1) > peek(first + UPPER);
    if (vote(u32(unsorted)) == 0) {
      break;
    }
    if (unsorted) {
      runNetwork(first, UPPER, true);
    }
  }
}
