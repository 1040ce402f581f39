// Decides which passes run.
#include "lib/schedule.glsl"
#include "sort/parts/job.glsl"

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
