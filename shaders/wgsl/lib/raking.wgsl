// A prefix sum over the first RAKED invocations, in `memory` and with no subgroups. They form SEGMENTS
// segments of SEGMENT each.
#include lib/memory

// The sum of the earlier invocations' values. It takes RAKED + 3 * SEGMENTS words from `at`.
fn sumBefore(value: u32, at: u32) -> u32 {
  // Twice as many as needed, so that each segment can add to all that follow it with no test.
  let starts = at + RAKED + SEGMENTS;
  let segment = local % RAKED / SEGMENT;
  let own = at + local % RAKED + segment;
  if (local < RAKED) {
    poke(own, value);
  }
  if (local < SEGMENTS) {
    poke(starts + local, 0);
  }
  workgroupBarrier();
  if (local < SEGMENTS) {
    let first = at + local % SEGMENTS * (SEGMENT + 1);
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
      atomicAdd(&memory[starts + local % SEGMENTS + i + 1], sum);
    }
    #end
  }
  workgroupBarrier();
  return peek(own) + peek(starts + segment);
}
