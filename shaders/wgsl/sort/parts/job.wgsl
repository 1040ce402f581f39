// What a dispatch works on. The host states it in the parameters, or names a job that the GPU wrote.
#include lib/job

fn currentJob() -> Job {
  var job = Job(parameters.count, parameters.shift, parameters.generate);
  if (parameters.job != NO_JOB) {
    job.count = stateWord(parameters.job + JOB_COUNT);
    job.shift |= stateWord(parameters.job + JOB_SHIFT);
    job.generate |= stateWord(parameters.job + JOB_GENERATE);
  }
  return job;
}
