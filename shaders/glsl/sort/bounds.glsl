// After the prefix passes, finds the bucket around each cut between two finish workgroups. If one is too large
// to finish, the plain sort takes over. Buckets that touch no cut are shorter than the distance between cuts.
#include "sort/parts/map.glsl"
#include "sort/parts/schedule.glsl"

uint bucketAt(Map map, uint i) {
  return mapped(map, ordered(loadKey(keys, i))) >> (32 - 8 * parameters.prefixPasses);
}

void abandon(Job job) {
  cancel(FINISH_JOB);
  schedule(RESCUE_JOB, job, parameters.tile);
  schedule(SURVEY_JOB, job, parameters.tile);
  setState(OUTCOME, ABANDONED);
}

void main() {
  Job job = currentJob();
  uint cut = workgroupIndex() * WORKGROUP_SIZE + gl_LocalInvocationIndex;
  if (cut >= divideUp(job.count, parameters.rangeStride)) {
    return;
  }
  Map map = loadMap();
  uint first = cut * parameters.rangeStride;
  uint last = first;
  uint bucket = bucketAt(map, first);
  // Most buckets are short, so the first leap is too. It repeats until neither end moves.
  uint longest = 1u << findMSB(parameters.capacity / 4);
  for (uint leap = longest; leap > 0 && last - first < parameters.capacity;) {
    uint size = last - first;
    uint before = first - min(leap, first);
    uint after = min(last + leap, job.count - 1);
    uvec2 found = uvec2(bucketAt(map, before), bucketAt(map, after));
    first = found.x == bucket ? before : first;
    last = found.y == bucket ? after : last;
    leap = leap == longest && last - first > size ? leap : leap / 2;
  }
  cuts[2 * cut] = first;
  cuts[2 * cut + 1] = last + 1;
  if (last - first >= parameters.capacity) {
    abandon(job);
  }
}
