// For kernels whose phases take turns in one workgroup array, `memory`. `main` sets `local` first.
#include lib/grid

var<private> local: u32;

// The index of an invocation's `j`-th item, where the workgroup takes them in rounds. The remainder spares a bounds check.
fn slot(j: u32) -> u32 {
  return local % WORKGROUP_SIZE + j * WORKGROUP_SIZE;
}

fn peek(i: u32) -> u32 {
  return atomicLoad(&memory[i]);
}

fn poke(i: u32, word: u32) {
  atomicStore(&memory[i], word);
}
