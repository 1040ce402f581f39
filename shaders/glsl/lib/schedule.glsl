// Writes the jobs of later dispatches. A job with a count of 0 does not run.
#include "lib/job.glsl"

void setState(uint index, uint word) {
  atomicExchange(state[index], word);
}

void schedule(uint at, Job job, uint itemsPerWorkgroup) {
  uint workgroups = divideUp(job.count, itemsPerWorkgroup);
  uint rows = divideUp(workgroups, GRID_SIDE);
  setState(at + JOB_COUNT, job.count);
  setState(at + JOB_SHIFT, job.shift);
  setState(at + JOB_GENERATE, job.generate);
  setState(at + JOB_GRID, min(workgroups, GRID_SIDE));
  setState(at + JOB_GRID + 1, min(rows, GRID_SIDE));
  setState(at + JOB_GRID + 2, divideUp(rows, GRID_SIDE));
}

void cancel(uint at) {
  schedule(at, Job(0, 0, 0), 1);
}
