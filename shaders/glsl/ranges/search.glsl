// Finds each offset by a binary search of one tile of keys. The work is cut after every tile of keys and before every
// TILE offsets, and a workgroup takes the piece after one cut. So neither full nor empty ranges make a piece long.
#include "lib/count.glsl"
#include "lib/stored.glsl"

// With fewer offsets than this, searching the keys where they lie costs less than reading them all.
const uint DENSE = TILE / 128 + 1;

shared uint bounds[2];

// The offsets from `first` to before `end` all lie in this tile.
struct Piece {
  uint tile;
  uint first;
  uint end;
};

// The number in a key's bits, or ALL_BITS if it is larger.
uint rangeOf(uint i) {
  uvec2 key = loadKey(keys, i) & uvec2(parameters.maskLow, parameters.maskHigh);
  uint shift = parameters.shift % 32;
  if (WIDE == 0) {
    return key.x >> shift;
  }
  uint joined = key.y >> shift == 0 ? (key.x >> shift) | (key.y << 1 << (31 - shift)) : ALL_BITS;
  return parameters.shift >= 32 ? key.y >> shift : joined;
}

// How many offsets lie in the tiles up to this one. The first tile that is not full has all that are left.
uint offsetsUpTo(uint tile) {
  if (tile >= currentCount() / TILE) {
    return parameters.rangeCount + 1;
  }
  return min(rangeOf(tile * TILE + TILE - 1), parameters.rangeCount) + 1;
}

uint tileOf(uint range) {
  uint tile = 0;
  for (uint bit = (1u << bitLength(currentCount() / TILE)) / 2; bit > 0; bit /= 2) {
    tile += offsetsUpTo(tile + bit - 1) <= range ? bit : 0;
  }
  return tile;
}

// The first and the end of the offsets that `tileOf` sends to this tile, with an invocation for each of its steps.
// Sorted keys need only the two nearest. With all, keys out of order still leave no offset unwritten.
uvec2 offsetsIn(uint tile, uint local) {
  if (local == 0) {
    bounds = uint[](0, ALL_BITS);
  }
  barrier();
  if (local < 32) {
    uint bit = 1u << local;
    uint bound = offsetsUpTo((tile & ~bit) | (bit - 1));
    if ((tile & bit) != 0) {
      atomicMax(bounds[0], bound);
    } else {
      atomicMin(bounds[1], bound);
    }
  }
  barrier();
  return uvec2(bounds[0], bounds[1]);
}

// The pieces that start at a multiple of TILE come first, as they must search for their tile.
Piece pieceAt(uint index, uint local) {
  uint cuts = parameters.rangeCount / TILE + 1;
  uint tile = index < cuts ? tileOf(index * TILE) : index - cuts + 1;
  uvec2 span = offsetsIn(tile, local);
  uint first = index < cuts ? index * TILE : span.x;
  return Piece(tile, first, min(span.y, (index < cuts ? index + 1 : divideUp(first, TILE)) * TILE));
}

void loadTile(uint start, uint size, uint local) {
  uint loaded[DIVISION];
  // With no branch around them, all loads are in flight at once.
  UNROLL(j, DIVISION) {
    loaded[j] = rangeOf(start + min(local + j * WORKGROUP_SIZE, size - 1));
  }
  UNROLL(j, DIVISION) {
    ranges[local + j * WORKGROUP_SIZE] = loaded[j];
  }
}

// How many of the tile's keys lie before the range.
uint belowInLoaded(uint range, uint size) {
  uint low = 0;
  [[unroll]] for (uint left = TILE; left > 0; left /= 2) {
    uint next = min(low + left / 2 + 1, size);
    low = ranges[next - 1] < range ? next : low;
  }
  return low;
}

// Each step waits for memory, so it tries several places at once.
uint belowInPlace(uint range, uint start, uint size) {
  uint low = 0;
  for (uint left = size; left > 0; left /= WAYS) {
    uint stride = left / WAYS + 1;
    uint passed = 0;
    UNROLL(i, WAYS - 1) {
      passed += uint(rangeOf(start + min(low + (i + 1) * stride, size) - 1) < range);
    }
    low = min(low + passed * stride, size);
  }
  return low;
}

void main() {
  uint local = gl_LocalInvocationIndex;
  Piece piece = pieceAt(workgroupIndex(), local);
  uint start = piece.tile * TILE;
  uint size = min(currentCount() - start, TILE);
  bool loaded = piece.first + DENSE <= piece.end && size > 0;
  if (loaded) {
    loadTile(start, size, local);
  }
  barrier();
  for (uint range = piece.first + local; range < piece.end; range += WORKGROUP_SIZE) {
    storeWord(offsets, range, start + (loaded ? belowInLoaded(range, size) : belowInPlace(range, start, size)));
  }
}
