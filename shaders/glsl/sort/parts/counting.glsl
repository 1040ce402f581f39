// Counts the digits of a chunk of tiles. A row has a word for each digit, in two halves:
//   tile row:  keys of the tile with a smaller digit  | keys with this digit in the chunk's earlier tiles
//   chunk row: keys of the chunk with a smaller digit | keys of the chunk with this digit
// As a survey, it also reports the bits in which the chunk's keys differ from the first key of all.
#include "sort/parts/digit.glsl"

const uint SEGMENT_DIGITS = 16;
// Odd, so that neighbouring digits fall in different banks.
const uint STRIDE = CHUNK_TILES + 1;

// Slots past the end count as a digit of their own.
shared uint histogram[(RADIX + 1) * STRIDE];
shared uint segments[RADIX / SEGMENT_DIGITS][CHUNK_TILES];
shared uint changing[2];

void clear(uint local) {
  for (uint i = local; i < RADIX * STRIDE; i += WORKGROUP_SIZE) {
    histogram[i] = 0;
  }
  if (local < 2) {
    changing[local] = 0;
  }
}

// The bits in which the loaded keys differ from the first key of all.
uvec2 differingBits(int left) {
  uvec2 reference = ordered(keyAt(0));
  uvec2 differing = uvec2(0);
  UNROLL(j, DIVISION) {
    differing |= int(j * WORKGROUP_SIZE) < left ? ordered(NARROW == 0 ? keys[j] : widened(keys[j].x, 1)) ^ reference : uvec2(0);
  }
  return differing;
}

void countTiles(uint first, uint tiles, Job job, uint local) {
  uvec2 differing = uvec2(0);
  for (uint tile = 0; tile < tiles; tile++) {
    uint start = first + tile * TILE;
    uint size = min(TILE, job.count - start);
    int left = int(size - local);
    loadKeys(keysIn, start + local, WORKGROUP_SIZE, left, size == TILE);
    if (SURVEY == 1) {
      differing |= differingBits(left);
    }
    takeDigits(job.shift);
    if (size < TILE) {
      UNROLL(j, DIVISION) {
        digits[j] = int(j * WORKGROUP_SIZE) < left ? digits[j] : RADIX;
      }
    }
    UNROLL(j, DIVISION) {
      atomicAdd(histogram[digits[j] * STRIDE + tile], 1);
    }
  }
  if (SURVEY == 1) {
    atomicOr(changing[0], differing.x);
    atomicOr(changing[1], differing.y);
  }
}

// Puts the sum of the segment's earlier counts into the high half of each count.
void scanSegment(uint segment, uint tile) {
  uint first = segment * SEGMENT_DIGITS * STRIDE + tile;
  uint sum = 0;
  UNROLL(i, SEGMENT_DIGITS) {
    uint count = histogram[first + i * STRIDE];
    histogram[first + i * STRIDE] = sum | count;
    sum += count << 16;
  }
  segments[segment][tile] = sum;
}

void scanSegmentSums(uint tile) {
  uint sum = 0;
  UNROLL(i, RADIX / SEGMENT_DIGITS) {
    uint count = segments[i][tile];
    segments[i][tile] = sum;
    sum += count;
  }
}

void writeRows(uint chunk, uint firstTile, uint tiles, uint digit) {
  uint sum = 0;
  for (uint tile = 0; tile < tiles; tile++) {
    uint word = histogram[digit * STRIDE + tile] + segments[digit / SEGMENT_DIGITS][tile];
    tileRows[(firstTile + tile) * RADIX + digit] = (word & 0xffff0000u) | (sum & 0xffff);
    sum += word;
  }
  chunkRows[chunk * RADIX + digit] = sum;
}

// The chunk starts at the key `first`, and ends at the job's count or before.
void countChunk(uint chunk, uint firstTile, uint tiles, uint first, Job job, uint local) {
  clear(local);
  barrier();

  countTiles(first, tiles, job, local);
  barrier();
  for (uint item = local; item < RADIX / SEGMENT_DIGITS * CHUNK_TILES; item += WORKGROUP_SIZE) {
    if (item % CHUNK_TILES < tiles) {
      scanSegment(item / CHUNK_TILES, item % CHUNK_TILES);
    }
  }
  barrier();
  if (local < tiles) {
    scanSegmentSums(local);
  }
  barrier();
  for (uint digit = local; digit < RADIX; digit += WORKGROUP_SIZE) {
    writeRows(chunk, firstTile, tiles, digit);
  }
}
