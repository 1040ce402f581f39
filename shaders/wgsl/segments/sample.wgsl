// Writes the tree that divides a segment into buckets, one for each of its chunks. The workgroups of those chunks all
// take the same sample, and each ranks a few of its keys.
#include sort/parts/ranks
#include segments/parts/buckets

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  local = index;
  let chunk = workgroupIndex(id);
  let owner = uniformOwner(chunk, index);
  let size = owner.end - owner.start;
  if (size <= parameters.wholeUpTo) {
    return;
  }
  let bucket = chunk - owner.firstChunk;
  let buckets = chunksIn(size);
  planSample(size, RANKED * buckets, owner.firstChunk);
  #unroll j DIVISION
  if (slot(j) < sampleCount) {
    samples[j] = vec2u(givenKeys[owner.start + samplePosition(slot(j))]);
  }
  #end
  #unroll j DIVISION
  samples[j] = ordered(samples[j]);
  #end
  #if LISTED
  let end = min((bucket + 1) * parameters.chunkTiles, tilesIn(size));
  for (var tile = bucket * parameters.chunkTiles + local; tile < end; tile += WORKGROUP_SIZE) {
    tileChunks[owner.firstTile + tile] = chunk;
  }
  #end
  // Only the first chunk's tree counts.
  if (fitLine(chunk * TREE_WORDS, buckets, 3 * sampleCount / buckets / 2 + 14) > 0) {
    rankSamples(owner.firstChunk * TREE_WORDS, buckets, bucket * RANKED + local % RANKED);
  }
}
