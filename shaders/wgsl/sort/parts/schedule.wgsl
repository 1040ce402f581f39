// Decides which passes run.
#include lib/schedule
#include sort/parts/job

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
