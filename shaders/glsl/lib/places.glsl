// A stable counting sort of a workgroup's digits. Each group owns a contiguous part of them, striped across its lanes.
#include "lib/rank.glsl"
#include "lib/raking.glsl"

uint lane;
uint width;
uint group;
// First an invocation's digits, then their places in the sorted order.
uint places[DIVISION];
// Where the items with each of the invocation's own digits start and end.
uvec2 spans[OWN_DIGITS];

void joinGroup() {
#if SUBGROUPS
  sg_init();
  lane = sg_lane();
  width = sg_size();
  group = sg_id();
#else
  lane = local % BARRIER_GROUP;
  width = BARRIER_GROUP;
  group = local / BARRIER_GROUP;
#endif
}

uint stripe(uint j) {
  return group * width * DIVISION + lane + j * width;
}

void clearCounters() {
  const uint words = (2 - SUBGROUPS) * COUNTERS;
  barrier();
  UNROLL(i, (words + WORKGROUP_SIZE - 1) / WORKGROUP_SIZE) {
    if (slot(i) < words) {
      memory[slot(i)] = 0;
    }
  }
  barrier();
}

void rankDigits() {
  clearCounters();
  UNROLL(j, DIVISION) {
    places[j] = rankInGroup(lane, group * DIGITS + places[j], places[j]);
  }
}

// Replaces the low half of each counter with the place of its first item, less one.
void sumCounters() {
  uint sum = 0;
  if (local * OWN_DIGITS < DIGITS) {
    UNROLL(i, OWN_DIGITS * COUNTER_ROWS) {
      sum += memory[i % COUNTER_ROWS * DIGITS + local * OWN_DIGITS + i / COUNTER_ROWS];
    }
  }
  sum = sumBefore(sum, COUNTERS) - 1;
  if (local * OWN_DIGITS >= DIGITS) return;
  UNROLL(i, OWN_DIGITS) {
    uint before = sum;
    UNROLL(row, COUNTER_ROWS) {
      uint count = memory[row * DIGITS + local * OWN_DIGITS + i];
      memory[row * DIGITS + local * OWN_DIGITS + i] = sum;
      sum += count;
    }
    spans[i] = (uvec2(before, sum) + 1) & 0xffff;
  }
}

// Follows `rankDigits`.
void placeDigits() {
  barrier();
  sumCounters();
  barrier();
  UNROLL(j, DIVISION) {
    places[j] = (places[j] + memory[places[j] >> 16]) & 0xffff;
  }
}

// Sends each word to its digit's place.
void send(uint words[DIVISION]) {
  barrier();
  UNROLL(j, DIVISION) {
    memory[places[j]] = words[j];
  }
  barrier();
}

void receive(out uint words[DIVISION]) {
  UNROLL(j, DIVISION) {
    words[j] = memory[stripe(j)];
  }
}
