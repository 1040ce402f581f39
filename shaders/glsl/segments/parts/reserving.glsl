// Jobs to which many invocations add workgroups. `clear` has emptied them.
#include "lib/grid.glsl"

// Returns the first of the new workgroups.
uint reserve(uint job, uint workgroups) {
  if (workgroups == 0) return 0;
  uint first = atomicAdd(state[job + JOB_COUNT], workgroups);
  uint gridRows = divideUp(first + workgroups, GRID_SIDE);
  atomicMax(state[job + JOB_GRID], min(first + workgroups, GRID_SIDE));
  if (first == 0 || gridRows > 1) {
    atomicMax(state[job + JOB_GRID + 1], min(gridRows, GRID_SIDE));
    atomicMax(state[job + JOB_GRID + 2], divideUp(gridRows, GRID_SIDE));
  }
  return first;
}
