// Jobs to which many invocations add workgroups. `clear` has emptied them.
#include lib/grid

// Returns the first of the new workgroups.
fn reserve(job: u32, workgroups: u32) -> u32 {
  if (workgroups == 0) {
    return 0;
  }
  let first = atomicAdd(&state[job + JOB_COUNT], workgroups);
  let gridRows = divideUp(first + workgroups, GRID_SIDE);
  atomicMax(&state[job + JOB_GRID], min(first + workgroups, GRID_SIDE));
  if (first == 0 || gridRows > 1) {
    atomicMax(&state[job + JOB_GRID + 1], min(gridRows, GRID_SIDE));
    atomicMax(&state[job + JOB_GRID + 2], divideUp(gridRows, GRID_SIDE));
  }
  return first;
}
