// Scatters the keys of the long segments by one digit, with a workgroup for each tile.
#include "sort/parts/scattering.glsl"
#include "segments/parts/tiles.glsl"

void main() {
  uint tile = workgroupIndex();
  if (tile >= tileCount()) return;
  uint chunk = chunkOf(tile);
  Segment owner = ownerOf(chunk);
  origin = (1 - LISTED) * owner.start;
  Job job = Job(owner.end, parameters.shift, parameters.generate);
  scatterTile(tile, chunk, owner.start + (tile - owner.firstTile) * TILE, job);
}
