// Writes the tree that divides a segment into buckets, one for each of its chunks. The workgroups of those chunks all
// take the same sample, and each ranks a few of its keys.
#include "sort/parts/ranks.glsl"
#include "segments/parts/long.glsl"

void main() {
  local = gl_LocalInvocationIndex;
  uint chunk = workgroupIndex();
  if (chunk >= chunkCount()) return;
  Segment owner = ownerOf(chunk);
  uint size = owner.end - owner.start;
  if (size <= parameters.wholeUpTo) return;
  uint bucket = chunk - owner.firstChunk;
  uint buckets = chunksIn(size);
  planSample(size, RANKED * buckets, owner.firstChunk);
  UNROLL(j, DIVISION) {
    samples[j] = slot(j) < sampleCount ? loadKey(givenKeys, owner.start + samplePosition(slot(j))) : uvec2(0);
  }
  UNROLL(j, DIVISION) {
    samples[j] = ordered(samples[j]);
  }
  clearFindings();
  uint end = LISTED * min((bucket + 1) * parameters.chunkTiles, tilesIn(size));
  for (uint tile = bucket * parameters.chunkTiles + local; tile < end; tile += WORKGROUP_SIZE) {
    tileChunks[owner.firstTile + tile] = chunk;
  }
  // Only the first chunk's tree counts.
  if (!fitLine(chunk * TREE_WORDS, buckets, 3 * sampleCount / buckets / 2 + 14)) {
    rankSamples(owner.firstChunk * TREE_WORDS, buckets, bucket * RANKED + local % RANKED);
  }
}
