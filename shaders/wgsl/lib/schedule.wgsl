// Writes the jobs of later dispatches. A job with a count of 0 does not run.
#include job

fn schedule(at: u32, job: Job, keysPerWorkgroup: u32) {
  let workgroups = divideUp(job.count, keysPerWorkgroup);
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

// Hands keys that no prefix pass has moved yet to the plain sort.
fn refuse(job: Job) {
  cancel(PREFIX_JOB);
  cancel(FINISH_JOB);
  schedule(SURVEY_JOB, job, parameters.tile);
  atomicStore(&state[OUTCOME], REFUSED);
}

// The fewest digits that cover the bits in `changing`; `shifts` lists them from the lowest.
struct Digits {
  count: u32,
  shifts: array<u32, MAX_PASSES>,
}

fn coverWithDigits(changing: vec2u) -> Digits {
  var digits: Digits;
  for (var word = 0u; word < 2; word++) {
    for (var bits = changing[word]; bits != 0; digits.count++) {
      let shift = firstTrailingBit(bits);
      digits.shifts[digits.count] = 32 * word + shift;
      bits &= ~((RADIX - 1) << shift);
    }
  }
  return digits;
}
