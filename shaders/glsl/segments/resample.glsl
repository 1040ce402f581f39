// A workgroup for each bucket cuts it into tiles, samples it, and writes the tree that divides it into parts. A segment
// that was left whole is one bucket, with no column.
#include "sort/parts/rule.glsl"
#include "segments/parts/long.glsl"
#include "segments/parts/reserving.glsl"

shared uint firstTile;

void writeRecord(uint record, Segment owner, uint start, uint size) {
  firstTile = reserve(SUBDIVIDE_JOB, tilesIn(size));
  trees[record + BUCKET_TILE] = firstTile;
  trees[record + BUCKET_COLUMN] = runs == 0 ? NO_COLUMN : column;
  trees[record + BUCKET_SEGMENT] = owner.start;
  trees[record + BUCKET_TREE + TREE_START] = start;
  trees[record + BUCKET_TREE + TREE_SIZE] = size;
}

void main() {
  local = gl_LocalInvocationIndex;
  uint bucket = workgroupIndex();
  if (bucket >= chunkCount()) return;
  Segment owner = ownerOf(bucket);
  uint start = owner.start;
  uint size = owner.end - start;
  runs = size > parameters.wholeUpTo ? tilesIn(size) : 0;
  column = owner.firstTile * parameters.columnWords + (bucket - owner.firstChunk) * (runs + 1);
  clearFindings();
  if (runs > 0) {
    measureBucket();
    start += extent[0];
    size = extent[1];
  }
  uint record = bucket * parameters.recordWords;
  if (local == 0) writeRecord(record, owner, start, size);
  if (size == 0) return;
  barrier();

  planRule(size, bucket);
  if (runs > 0) {
    walkRuns(firstTile);
    if (local == 0) columns[column + runs] = size << 16;
  } else {
    UNROLL(j, DIVISION) {
      sources[j] = slot(j) < sampleCount ? samplePosition(slot(j)) : 0;
    }
  }
  UNROLL(j, DIVISION) {
    sources[j] += owner.start;
  }
  writeTiles(firstTile, tilesIn(size), size);
  writeRule(record + BUCKET_TREE);
}
