// Schedules a pass for each digit in which the survey found keys to differ, and no others.
#include lib/schedule
#include sort/parts/job

var<workgroup> changing: array<atomic<u32>, 2>;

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

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) local: u32) {
  let job = currentJob();
  let chunks = divideUp(job.count, parameters.chunkTiles * parameters.tile);
  var differing = 0u;
  for (var i = local; i < 2 * chunks; i += WORKGROUP_SIZE) {
    differing |= findings[i];
  }
  atomicOr(&changing[local % 2], differing);
  workgroupBarrier();
  if (local > MAX_PASSES) {
    return;
  }

  var digits = coverWithDigits(vec2u(atomicLoad(&changing[0]), atomicLoad(&changing[1])));
  if (local < MAX_PASSES) {
    let count = select(0, job.count, local < digits.count);
    let generate = select(0, job.generate, local == 0);
    schedule(PASS_JOBS + local * JOB_WORDS, Job(count, digits.shifts[local], generate), parameters.tile);
    return;
  }
  // The survey's rows serve the first pass, if that sorts by the digit that the survey counted.
  let recount = digits.count > 0 && digits.shifts[0] != job.shift;
  schedule(RECOUNT_JOB, Job(select(0, job.count, recount), digits.shifts[0], 0), parameters.tile);
  let generate = select(0, job.generate, digits.count == 0);
  let copy = digits.count % 2 == 1 || generate == 1;
  schedule(COPY_JOB, Job(select(0, job.count, copy), 0, generate), parameters.tile);
}
