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

// Returns the most words that came before one of the invocation's.
fn fillBins() -> u32 {
  let scale = (KEY_BINS << LEADING_BITS) / ((span >> droppedBits) + 1);
  // NVIDIA's compiler guards the addition of a constant with a slow test for equal addresses.
  let one = min(local + 1, 1);
  var most = 0u;
  #unroll j DIVISION
  let bin = select(KEY_BINS + local % PADDING_BINS, ((own[j] >> INDEX_BITS) * scale) >> LEADING_BITS, holdsKey(j));
  let before = atomicAdd(&memory[bin], one);
  most = max(most, select(0, before, holdsKey(j)));
  seats[j] = (bin << 16) + before;
  #end
  return most;
}

fn seatWords() {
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
  #unroll j DIVISION
  seats[j] = (seats[j] + peek(seats[j] >> 16)) & 0xffff;
  #end
  workgroupBarrier();
  #unroll j DIVISION
  poke(seats[j], own[j]);
  #end
  workgroupBarrier();
}

// Sorts DIVISION words from `start`, of which the first `lower` are one half. Unused wires hold constants, which
// the compiler folds away.
fn runNetwork(start: u32, lower: u32, halvesSorted: bool) {
  let first = min(start, CAPACITY - DIVISION);
  #unroll i 8
  wires[i] = 0;
  wires[8 + i] = ALL_BITS;
  #end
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
