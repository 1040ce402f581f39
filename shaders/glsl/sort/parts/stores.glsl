// Shares a reordered tile among the scatter's stores. A store covers STORE_LANES places, STORE_STEP after the one
// before. Where they overlap, a sector of 8 words goes whole to the store in whose step it starts.
#include "sort/parts/job.glsl"

const bool OVERLAP = STORE_STEP < STORE_LANES;
// The places that the workgroup writes with one store of each invocation.
const uint ROUND = WORKGROUP_SIZE / STORE_LANES * STORE_STEP;

// The place that an invocation takes `j`-th.
uint placeOf(uint local, uint j) {
  return (OVERLAP ? local / STORE_LANES * STORE_STEP + local % STORE_LANES : local) + j * ROUND;
}

// A bit for each position in a sector at which the invocation's word belongs to its store, repeated four times.
uint ownedPositions(uint local, uint j) {
  uint lane = local % STORE_LANES;
  uint owned = ~((1u << (STORE_LANES - STORE_STEP)) - 1) >> (STORE_LANES - 1 - lane);
  // No store comes before the tile's first.
  owned |= j == 0 && local == lane ? ALL_BITS << lane : 0;
  return (owned & 0xff) * 0x01010101u;
}

bool writes(uint local, uint j, uint size, uint target) {
  bool inTile = int(j * ROUND) < int(size - placeOf(local, 0));
  return inTile && (!OVERLAP || (ownedPositions(local, j) & (1u << (target % 32))) != 0);
}
