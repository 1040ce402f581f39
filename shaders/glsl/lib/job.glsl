// What a dispatch works on. The host states it in the parameters, or names a job that the GPU wrote.
#ifndef JOB_GLSL
#define JOB_GLSL
#include "arrays.glsl"

const uint ALL_BITS = 0xffffffffu;

#define state Words(parameters.bindings[0]).at

struct Job {
  uint count;
  uint shift;
  uint generate;
};

Job currentJob() {
  Job job = Job(parameters.count, parameters.shift, parameters.generate);
  if (parameters.job != NO_JOB) {
    job.count = state[parameters.job + JOB_COUNT];
    job.shift |= state[parameters.job + JOB_SHIFT];
    job.generate |= state[parameters.job + JOB_GENERATE];
  }
  return job;
}

uint divideUp(uint count, uint size) {
  return (count + size - 1) / size;
}

uint bitLength(uint word) {
  return uint(findMSB(word) + 1);
}

uint workgroupIndex() {
  return gl_WorkGroupID.x + GRID_SIDE * (gl_WorkGroupID.y + GRID_SIDE * gl_WorkGroupID.z);
}

#endif
