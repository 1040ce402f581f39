// What a dispatch works on. The host states it in the parameters, or names a job that the GPU wrote.
#ifndef SORT_JOB_GLSL
#define SORT_JOB_GLSL
#include "lib/job.glsl"

Job currentJob() {
  Job job = Job(parameters.count, parameters.shift, parameters.generate);
  if (parameters.job != NO_JOB) {
    job.count = state[parameters.job + JOB_COUNT];
    job.shift |= state[parameters.job + JOB_SHIFT];
    job.generate |= state[parameters.job + JOB_GENERATE];
  }
  return job;
}

#endif
