// For kernels whose phases take turns in one workgroup array, `memory`. `main` sets `local` first.
// An index is not clamped if it is made of constants, `min` and `%` alone, in the function that uses it.
#include lib/grid

var<private> local: u32;

// The index of an invocation's `j`-th item, where the workgroup takes them in rounds.
#inline
fn slot(j: u32) -> u32 {
  return min(local, WORKGROUP_SIZE - 1) + j * WORKGROUP_SIZE;
}

#inline
fn peek(i: u32) -> u32 {
  return atomicLoad(&memory[i]);
}

#inline
fn poke(i: u32, word: u32) {
  atomicStore(&memory[i], word);
}
