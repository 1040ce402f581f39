// A stable counting sort of a workgroup's digits. Each group owns a contiguous part of them, striped across its lanes.
#include lib/rank
#include lib/raking

// Powers of two. Where `memory` has as many words, a remainder by them takes the place of a clamp, and costs less.
const COUNTER_SPAN = 2u << firstLeadingBit(COUNTERS - 1);
const PLACE_SPAN = 2u << firstLeadingBit(WORKGROUP_SIZE * DIVISION - 1);

var<private> lane: u32;
var<private> width: u32;
var<private> group: u32;
// First an invocation's digits, then their places in the sorted order.
var<private> places: array<u32, DIVISION>;
// Where the items with each of the invocation's own digits start and end.
var<private> spans: array<vec2u, OWN_DIGITS>;

fn joinGroup(sg: SgBuiltins) {
  #if SUBGROUPS
  sg_init(sg);
  // A constant where the size has only one value, so that compilers can drop the bounds checks of stripes.
  width = select(sg_size(), SG_MAX_SIZE, COUNTER_ROWS * SG_MAX_SIZE == WORKGROUP_SIZE);
  lane = sg_lane() % SG_MAX_SIZE;
  group = sg_id() % COUNTER_ROWS;
  #else
  width = BARRIER_GROUP;
  lane = local % BARRIER_GROUP;
  group = local / BARRIER_GROUP % COUNTER_ROWS;
  #end
}

fn stripe(j: u32) -> u32 {
  return group * width * DIVISION + lane + j * width;
}

fn clearCounters() {
  workgroupBarrier();
  const words = (2 - SUBGROUPS) * COUNTERS;
  for (var i = 0u; i < (words + WORKGROUP_SIZE - 1) / WORKGROUP_SIZE; i++) {
    if (slot(i) < words) {
      poke(slot(i), 0);
    }
  }
  workgroupBarrier();
}

fn rankDigits() {
  clearCounters();
  #unroll j DIVISION
  places[j] = rankInGroup(group, lane, places[j]);
  #end
}

// Replaces the low half of each counter with the place of its first item, less one.
fn sumCounters() {
  let first = min(local, DIGITS / OWN_DIGITS - 1) * OWN_DIGITS;
  let owns = local * OWN_DIGITS < DIGITS;
  var sum = 0u;
  if (owns) {
    #unroll i OWN_DIGITS
    #unroll row COUNTER_ROWS
    sum += peek(row * DIGITS + first + i);
    #end
    #end
  }
  sum = sumBefore(sum, COUNTERS) - 1;
  if (!owns) {
    return;
  }
  #unroll i OWN_DIGITS
  let before = sum;
  var counts: array<u32, COUNTER_ROWS>;
  #unroll row COUNTER_ROWS
  counts[row] = peek(row * DIGITS + first + i);
  #end
  #unroll row COUNTER_ROWS
  poke(row * DIGITS + first + i, sum);
  sum += counts[row];
  #end
  spans[i] = (vec2u(before, sum) + 1) & vec2u(0xffff);
  #end
}

// Follows `rankDigits`.
fn placeDigits() {
  workgroupBarrier();
  sumCounters();
  workgroupBarrier();
  #unroll j DIVISION
  places[j] = (places[j] + peek((places[j] % (COUNTER_SPAN << 16)) >> 16)) % PLACE_SPAN;
  #end
}

// Sends each word to its digit's place.
fn send(words: array<u32, DIVISION>) {
  workgroupBarrier();
  #unroll j DIVISION
  poke(places[j] % PLACE_SPAN, words[j]);
  #end
  workgroupBarrier();
}

fn receive() -> array<u32, DIVISION> {
  // Where the width is known, these bounds spare the clamps.
  let first = min(stripe(0), WORKGROUP_SIZE * DIVISION - 1 - (DIVISION - 1) * (WORKGROUP_SIZE / COUNTER_ROWS));
  var words: array<u32, DIVISION>;
  #unroll j DIVISION
  words[j] = peek(first + j * min(width, WIDEST));
  #end
  return words;
}
