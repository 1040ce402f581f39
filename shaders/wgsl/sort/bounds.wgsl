// After the prefix passes, finds the bucket around each cut between two finish workgroups. If one is too large
// to finish, the plain sort takes over. Buckets that touch no cut are shorter than the distance between cuts.
#include sort/parts/map
#include sort/parts/schedule

fn bucketAt(map: Map, i: u32) -> u32 {
  return mapped(map, ordered(vec2u(keys[i]))) >> (32 - 8 * parameters.prefixPasses);
}

fn abandon(job: Job) {
  cancel(FINISH_JOB);
  schedule(RESCUE_JOB, job, parameters.tile);
  schedule(SURVEY_JOB, job, parameters.tile);
  atomicStore(&state[OUTCOME], ABANDONED);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let job = currentJob();
  let cut = workgroupIndex(id) * WORKGROUP_SIZE + local;
  if (cut >= divideUp(job.count, parameters.rangeStride)) {
    return;
  }
  let map = loadMap();
  var first = cut * parameters.rangeStride;
  var last = first;
  let bucket = bucketAt(map, first);
  // Most buckets are short, so the first leap is too. It repeats until neither end moves.
  let longest = 1u << firstLeadingBit(parameters.capacity / 4);
  for (var leap = longest; leap > 0 && last - first < parameters.capacity;) {
    let size = last - first;
    let before = first - min(leap, first);
    let after = min(last + leap, job.count - 1);
    let found = vec2u(bucketAt(map, before), bucketAt(map, after));
    first = select(first, before, found.x == bucket);
    last = select(last, after, found.y == bucket);
    leap = select(leap / 2, leap, leap == longest && last - first > size);
  }
  cuts[2 * cut] = first;
  cuts[2 * cut + 1] = last + 1;
  if (last - first >= parameters.capacity) {
    abandon(job);
  }
}
