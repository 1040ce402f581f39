// Reorders each tile by bucket, in place. A bucket's column gets the start and the length of its run in every tile.
#include "sort/parts/partition.glsl"
#include "sort/parts/job.glsl"

void loadTile(uint start, uint generate) {
  Slice source = sliceFrom(KEEP == 1 ? givenKeys : homeKeys, start + stripe(0), 4 << WIDE);
  UNROLL(j, DIVISION) {
    keys[j] = holdsKey(j) ? loadKey(source, j * width) : uvec2(0);
  }
  if (VALUES == 0) return;
  source = sliceFrom(homeValues, start + stripe(0), 4);
  UNROLL(j, DIVISION) {
    values[j] = generate == 0 && holdsKey(j) ? loadWord(source, j * width) : start + stripe(j);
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

  takeDigits(loadTree(0, tile));
  rankDigits();
  placeDigits();
  writeRuns(tile, tileCount);
  writeTile(homeKeys, homeValues, tile * TILE);
}
