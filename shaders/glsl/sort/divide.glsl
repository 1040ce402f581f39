// Reorders each tile by bucket, in place. A bucket's column gets the start and the length of its run in every tile.
#include "sort/parts/partition.glsl"
#include "sort/parts/job.glsl"

// Slots past the end repeat the last.
void loadSlots(uint first, uint generate, bool full) {
  Slice source = sliceFrom(KEEP == 1 ? givenKeys : homeKeys, full ? first : 0, 4 << WIDE);
  uint offsets[DIVISION];
  UNROLL(j, DIVISION) {
    offsets[j] = full ? j * width : first - stripe(0) + min(stripe(j), tileSize - 1);
    keys[j] = loadKey(source, offsets[j]);
    values[j] = first + j * width;
  }
  if (VALUES == 1 && generate == 0) {
    source = sliceFrom(homeValues, full ? first : 0, 4);
    UNROLL(j, DIVISION) {
      values[j] = loadWord(source, offsets[j]);
    }
  }
}

void loadTile(uint start, uint generate) {
  if (tileSize == TILE) {
    loadSlots(start + stripe(0), generate, true);
  } else {
    loadSlots(start + stripe(0), generate, false);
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
