// Writes the tree that divides all keys into buckets of about one size. Every workgroup takes the same sample, and ranks
// a few of its keys by counting.
#include "lib/schedule.glsl"
#include "sort/parts/job.glsl"
#include "sort/parts/splitters.glsl"

shared uint ranks[RANKED];

// Equal keys are split where their samples lay, so that no bucket is large however often a key repeats.
void rankSamples(uint own) {
  if (local < RANKED) ranks[local] = 0;
  laySamples();
  uvec2 key = sampleAt(min(own, SAMPLES - 1));
  uint rank = 0;
  for (uint first = local / RANKED * 8; first < sampleCount; first += WORKGROUP_SIZE / RANKED * 8) {
    UNROLL(i, 8) {
      uvec2 other = sampleAt(first + i);
      rank += uint(other == key ? first + i < own : below(other, key));
    }
  }
  atomicAdd(ranks[local % RANKED], rank);
  barrier();
  if (local >= RANKED || own >= sampleCount) return;
  uint share = ranks[local] * parameters.buckets;
  for (uint digit = divideUp(share, sampleCount); digit * sampleCount < share + parameters.buckets; digit++) {
    writeSplitter(0, digit, key, own * sampleStride / parameters.tile);
  }
}

void main() {
  local = gl_LocalInvocationIndex;
  uint workgroup = workgroupIndex();
  uint count = currentJob().count;
  uint buckets = parameters.buckets;
  planSample(max(count, 1), BUCKET_SAMPLES * buckets, 0);
  UNROLL(j, DIVISION) {
    samples[j] = slot(j) < sampleCount ? loadKey(givenKeys, samplePosition(slot(j))) : uvec2(0);
  }
  UNROLL(j, DIVISION) {
    samples[j] = ordered(samples[j]);
  }
  clearFindings();
  if (workgroup == 0 && local == WORKGROUP_SIZE - 1) {
    schedule(SUBDIVIDE_JOB, Job(count / parameters.tile + buckets, 0, 0), 1);
    cancel(FINISH_JOB);
    setState(OVERSIZED, 0);
  }
  // Half as many again as the mean, and room for the sample's noise.
  // Only the first workgroup's line counts: `resample` replaces the others.
  if (!fitLine(workgroup * TREE_WORDS, buckets, 3 * sampleCount / buckets / 2 + 14)) {
    rankSamples(workgroup * RANKED + local % RANKED);
  }
}
