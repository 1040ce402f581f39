// What a dispatch works on, as the GPU can write it into the state.
#include lib/grid

struct Job {
  count: u32,
  shift: u32,
  generate: u32,
}
