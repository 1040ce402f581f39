// A prefix sum over the first RAKED invocations, in `memory` and with no subgroups. They form SEGMENTS
// segments of SEGMENT each.
#include lib/memory

// The sum of the earlier invocations' values. It takes RAKED + 3 * SEGMENTS words from `at`.
fn sumBefore(value: u32, start: u32) -> u32 {
  let at = min(start, MEMORY_WORDS - RAKED - 3 * SEGMENTS);
  let totals = at + RAKED + SEGMENTS;
  let starts = totals + SEGMENTS;
  let raked = min(local, RAKED - 1);
  let segment = raked / SEGMENT;
  let own = at + raked + segment;
  let raker = min(local, SEGMENTS - 1);
  if (local < RAKED) {
    poke(own, value);
  }
  workgroupBarrier();
  if (local < SEGMENTS) {
    let first = at + raker * (SEGMENT + 1);
    // Atomics stay in order, so this reads ahead by hand. All at once would take too many registers.
    var next = vec2u(peek(first), peek(first + 1));
    var sum = 0u;
    #unroll i SEGMENT
    let count = next.x;
    next = vec2u(next.y, peek(first + min(i + 2, SEGMENT)));
    poke(first + i, sum);
    sum += count;
    #end
    poke(totals + raker, sum);
  }
  workgroupBarrier();
  if (local < SEGMENTS) {
    var sum = 0u;
    #unroll i SEGMENTS
    sum += select(0, peek(totals + i), i < local);
    #end
    poke(starts + raker, sum);
  }
  workgroupBarrier();
  return peek(own) + peek(starts + segment);
}
