// Finds splitters by counting. Several workgroups hold the same sample, and each ranks RANKED of its keys.
#include "sort/parts/splitters.glsl"

shared uint ranks[RANKED];

// Equal keys are split where their samples lay, so that no bucket is large however often a key repeats.
void rankSamples(uint tree, uint buckets, uint own) {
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
  uint share = ranks[local] * buckets;
  for (uint digit = divideUp(share, sampleCount); digit * sampleCount < share + buckets; digit++) {
    writeSplitter(tree, digit, key, own * sampleStride / parameters.tile);
  }
}
