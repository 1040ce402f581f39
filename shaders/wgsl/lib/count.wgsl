// How many items there are. The host states it in the parameters, or names a job that the GPU wrote.
#include lib/grid

fn currentCount() -> u32 {
  if (parameters.job == NO_JOB) {
    return parameters.count;
  }
  return stateWord(parameters.job + JOB_COUNT);
}
