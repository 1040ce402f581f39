// Finds splitters by counting. Several workgroups hold the same sample, and each ranks RANKED of its keys.
#include sort/parts/splitters

var<workgroup> ranks: array<atomic<u32>, RANKED>;

// Equal keys are split where their samples lay, so that no bucket is large however often a key repeats.
fn rankSamples(tree: u32, buckets: u32, own: u32) {
  laySamples();
  let key = sampleAt(min(own, SAMPLES - 1));
  var rank = 0u;
  let rounds = divideUp(sampleCount, WORKGROUP_SIZE / RANKED * 8);
  for (var round = 0u; round < rounds; round++) {
    let first = slot(round) / RANKED * 8;
    #unroll i 8
    let other = sampleAt(first + i);
    rank += u32(select(below(other, key), first + i < own, all(other == key)));
    #end
  }
  atomicAdd(&ranks[local % RANKED], rank);
  workgroupBarrier();
  if (local >= RANKED || own >= sampleCount) {
    return;
  }
  let share = atomicLoad(&ranks[local]) * buckets;
  for (var digit = divideUp(share, sampleCount); digit * sampleCount < share + buckets; digit++) {
    writeSplitter(tree, digit, key, own * sampleStride / parameters.tile);
  }
}
