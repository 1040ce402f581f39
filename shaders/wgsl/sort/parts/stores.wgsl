// Shares a reordered tile among the scatter's stores. A store covers STORE_LANES places, STORE_STEP after the one
// before. Where they overlap, a sector of 8 words goes whole to the store in whose step it starts.
#include sort/parts/job

const OVERLAP = STORE_STEP < STORE_LANES;
// The places that the workgroup writes with one store of each invocation.
const ROUND = WORKGROUP_SIZE / STORE_LANES * STORE_STEP;

// The place that an invocation takes `j`-th.
fn placeOf(local: u32, j: u32) -> u32 {
  let index = local % WORKGROUP_SIZE;
  return select(index, index / STORE_LANES * STORE_STEP + index % STORE_LANES, OVERLAP) + j * ROUND;
}

// A bit for each position in a sector at which the invocation's word belongs to its store, repeated four times.
fn ownedPositions(local: u32, j: u32) -> u32 {
  let lane = local % STORE_LANES;
  var owned = ~((1u << (STORE_LANES - STORE_STEP)) - 1) >> (STORE_LANES - 1 - lane);
  // No store comes before the tile's first.
  owned |= select(0, ALL_BITS << lane, (j == 0) & (local == lane));
  return (owned & 0xff) * 0x01010101;
}

fn writes(local: u32, j: u32, size: u32, to: u32) -> bool {
  let inTile = i32(j * ROUND) < i32(size - placeOf(local, 0));
  return inTile & (!OVERLAP | ((ownedPositions(local, j) & (1u << (to % 32))) != 0));
}
