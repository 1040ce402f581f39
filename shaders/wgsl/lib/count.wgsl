// How many items there are. The host states it in the parameters, or the GPU wrote it as the whole job.
#include lib/grid

fn currentCount() -> u32 {
  if (parameters.job == NO_JOB) {
    return parameters.count;
  }
  return stateWord(WHOLE_JOB + JOB_COUNT);
}
