// Reorders each tile by bucket, in place. A bucket's column gets the start and the length of its run in every tile.
#include "sort/parts/partition.glsl"
#include "sort/parts/job.glsl"

// Slots past the end repeat the last.
void loadTile(uint start, uint generate) {
  UNROLL(j, DIVISION) {
    values[j] = start + min(stripe(j), tileSize - 1);
    keys[j] = loadKey(KEEP == 1 ? givenKeys : homeKeys, values[j]);
  }
  if (VALUES == 1 && generate == 0) {
    UNROLL(j, DIVISION) {
      values[j] = loadWord(homeValues, values[j]);
    }
  }
}

void writeRuns(uint tile, uint tileCount) {
  UNROLL(i, OWN_DIGITS) {
    uint bucket = local * OWN_DIGITS + i;
    if (bucket < parameters.buckets) {
      uvec2 span = min(spans[i], tileSize);
      columns[bucket * (tileCount + 1) + tile] = span.x | ((span.y - span.x) << 16);
    }
  }
}

void main() {
  local = gl_LocalInvocationIndex;
  Job job = currentJob();
  uint tile = workgroupIndex();
  uint tileCount = divideUp(job.count, TILE);
  if (tile >= tileCount) return;
  joinGroup();
  tileSize = min(TILE, job.count - tile * TILE);
  loadTile(tile * TILE, job.generate);
  clearTree(parameters.buckets);
  barrier();

  takeDigits(loadTree(0, tile, parameters.buckets));
  rankDigits();
  placeDigits();
  writeRuns(tile, tileCount);
  writeTile(homeKeys, homeValues, tile * TILE);
}
