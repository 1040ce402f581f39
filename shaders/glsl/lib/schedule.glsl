// Writes the jobs of later dispatches. A job with a count of 0 does not run.
#include "job.glsl"

void setState(uint index, uint word) {
  atomicExchange(state[index], word);
}

void schedule(uint at, Job job, uint keysPerWorkgroup) {
  uint workgroups = divideUp(job.count, keysPerWorkgroup);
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

// Hands keys that no prefix pass has moved yet to the plain sort.
void refuse(Job job) {
  cancel(PREFIX_JOB);
  cancel(FINISH_JOB);
  schedule(SURVEY_JOB, job, parameters.tile);
  setState(OUTCOME, REFUSED);
}

// The fewest digits that cover the bits in `changing`; `shifts` lists them from the lowest.
struct Digits {
  uint count;
  uint shifts[MAX_PASSES];
};

Digits coverWithDigits(uvec2 changing) {
  Digits digits = Digits(0, uint[](0, 0, 0, 0, 0, 0, 0, 0));
  for (uint word = 0; word < 2; word++) {
    for (uint bits = changing[word]; bits != 0; digits.count++) {
      uint shift = findLSB(bits);
      digits.shifts[digits.count] = 32 * word + shift;
      bits &= ~((RADIX - 1) << shift);
    }
  }
  return digits;
}
