// Writes the jobs of later dispatches. A job with a count of 0 does not run.
#include lib/job

fn schedule(at: u32, job: Job, itemsPerWorkgroup: u32) {
  let workgroups = divideUp(job.count, itemsPerWorkgroup);
  let rows = divideUp(workgroups, GRID_SIDE);
  atomicStore(&state[at + JOB_COUNT], job.count);
  atomicStore(&state[at + JOB_SHIFT], job.shift);
  atomicStore(&state[at + JOB_GENERATE], job.generate);
  atomicStore(&state[at + JOB_GRID], min(workgroups, GRID_SIDE));
  atomicStore(&state[at + JOB_GRID + 1], min(rows, GRID_SIDE));
  atomicStore(&state[at + JOB_GRID + 2], divideUp(rows, GRID_SIDE));
}

fn cancel(at: u32) {
  schedule(at, Job(), 1);
}
