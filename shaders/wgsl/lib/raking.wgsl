// A prefix sum over the first RAKED invocations, in `memory` and with no subgroups. They form SEGMENTS
// segments of SEGMENT each.
#include lib/memory

// The sum of the earlier invocations' values. It takes RAKED + 3 * SEGMENTS words from `at`.
fn sumBefore(value: u32, start: u32) -> u32 {
  let at = min(start, MEMORY_WORDS - RAKED - 3 * SEGMENTS);
  // Twice as many as needed, so that each segment can add to all that follow it with no test.
  let starts = at + RAKED + SEGMENTS;
  let raked = min(local, RAKED - 1);
  let segment = raked / SEGMENT;
  let own = at + raked + segment;
  let raker = min(local, SEGMENTS - 1);
  if (local < RAKED) {
    poke(own, value);
  }
  if (local < SEGMENTS) {
    poke(starts + raker, 0);
  }
  workgroupBarrier();
  if (local < SEGMENTS) {
    let first = at + raker * (SEGMENT + 1);
    var counts: array<u32, SEGMENT>;
    #unroll i SEGMENT
    counts[i] = peek(first + i);
    #end
    var sum = 0u;
    #unroll i SEGMENT
    poke(first + i, sum);
    sum += counts[i];
    #end
    #unroll i SEGMENTS
    if (i + 1 < SEGMENTS) {
      atomicAdd(&memory[starts + raker + i + 1], sum);
    }
    #end
  }
  workgroupBarrier();
  return peek(own) + peek(starts + segment);
}
