// Schedules a pass for each digit in which the survey found keys to differ, and no others.
#include "sort/parts/schedule.glsl"

shared uint changing[2];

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
