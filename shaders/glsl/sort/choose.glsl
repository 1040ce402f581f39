// Schedules a pass for each digit in which the survey found keys to differ, and no others.
#include "lib/schedule.glsl"
#include "sort/parts/job.glsl"

shared uint changing[2];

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

void main() {
  uint local = gl_LocalInvocationIndex;
  if (local < 2) {
    changing[local] = 0;
  }
  barrier();
  Job job = currentJob();
  uint chunks = divideUp(job.count, parameters.chunkTiles * parameters.tile);
  uint differing = 0;
  for (uint i = local; i < 2 * chunks; i += WORKGROUP_SIZE) {
    differing |= findings[i];
  }
  atomicOr(changing[local % 2], differing);
  barrier();
  if (local > MAX_PASSES) {
    return;
  }

  Digits digits = coverWithDigits(uvec2(changing[0], changing[1]));
  if (local < MAX_PASSES) {
    uint count = local < digits.count ? job.count : 0;
    uint generate = local == 0 ? job.generate : 0;
    schedule(PASS_JOBS + local * JOB_WORDS, Job(count, digits.shifts[local], generate), parameters.tile);
    return;
  }
  // The survey's rows serve the first pass, if that sorts by the digit that the survey counted.
  bool recount = digits.count > 0 && digits.shifts[0] != job.shift;
  schedule(RECOUNT_JOB, Job(recount ? job.count : 0, digits.shifts[0], 0), parameters.tile);
  uint generate = digits.count == 0 ? job.generate : 0;
  bool copy = digits.count % 2 == 1 || generate == 1;
  schedule(COPY_JOB, Job(copy ? job.count : 0, 0, generate), parameters.tile);
}
