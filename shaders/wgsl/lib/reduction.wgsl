// A sum over the workgroup, in `memory` and with no subgroups.
#include lib/memory

// It takes the word `at`, until the next barrier.
fn sumOfAll(value: u32, at: u32) -> u32 {
  if (local == 0) {
    poke(at, 0);
  }
  workgroupBarrier();
  atomicAdd(&memory[at], value);
  workgroupBarrier();
  return peek(at);
}
