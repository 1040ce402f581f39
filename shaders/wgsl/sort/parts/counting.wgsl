// Counts the digits of a chunk of tiles. A row has a word for each digit, in two halves:
//   tile row:  keys of the tile with a smaller digit  | keys with this digit in the chunk's earlier tiles
//   chunk row: keys of the chunk with a smaller digit | keys of the chunk with this digit
// As a survey, it also reports the bits in which the chunk's keys differ from the first key of all.
#include sort/parts/digit

const SEGMENT_DIGITS = 16u;
// Odd, so that neighbouring digits fall in different banks.
const STRIDE = CHUNK_TILES + 1;

// Slots past the end count as a digit of their own.
var<workgroup> histogram: array<atomic<u32>, (RADIX + 1) * STRIDE>;
var<workgroup> segments: array<array<u32, CHUNK_TILES>, RADIX / SEGMENT_DIGITS>;
var<workgroup> changing: array<atomic<u32>, 2>;

// The bits in which the loaded keys differ from the first key of all.
fn differingBits(left: i32) -> vec2u {
  let reference = ordered(keyAt(0));
  var differing = vec2u();
  #unroll j DIVISION
  differing |= select(vec2u(), ordered(select(widened(keys[j].x, 1), keys[j], NARROW == 0)) ^ reference, i32(j * WORKGROUP_SIZE) < left);
  #end
  return differing;
}

fn countTiles(first: u32, tiles: u32, job: Job, local: u32) {
  var differing = vec2u();
  for (var tile = 0u; tile < tiles; tile++) {
    let start = first + tile * TILE;
    let size = min(TILE, job.count - start);
    let left = i32(size - local);
    loadKeys(start + local, WORKGROUP_SIZE, left, size == TILE);
    if (SURVEY == 1) {
      differing |= differingBits(left);
    }
    takeDigits(job.shift);
    if (size < TILE) {
      #unroll j DIVISION
      digits[j] = select(RADIX, digits[j], i32(j * WORKGROUP_SIZE) < left);
      #end
    }
    #unroll j DIVISION
    atomicAdd(&histogram[digits[j] * STRIDE + tile], 1);
    #end
  }
  if (SURVEY == 1) {
    atomicOr(&changing[0], differing.x);
    atomicOr(&changing[1], differing.y);
  }
}

// Puts the sum of the segment's earlier counts into the high half of each count.
fn scanSegment(segment: u32, tile: u32) {
  let first = segment % (RADIX / SEGMENT_DIGITS) * SEGMENT_DIGITS * STRIDE + tile % CHUNK_TILES;
  var counts: array<u32, SEGMENT_DIGITS>;
  #unroll i 16
  counts[i] = atomicLoad(&histogram[first + i * STRIDE]);
  #end
  var sum = 0u;
  #unroll i 16
  atomicStore(&histogram[first + i * STRIDE], sum | counts[i]);
  sum += counts[i] << 16;
  #end
  segments[segment][tile] = sum;
}

fn scanSegmentSums(tile: u32) {
  var sums: array<u32, RADIX / SEGMENT_DIGITS>;
  #unroll i 16
  sums[i] = segments[i][tile];
  #end
  var sum = 0u;
  #unroll i 16
  segments[i][tile] = sum;
  sum += sums[i];
  #end
}

fn writeRows(chunk: u32, firstTile: u32, tiles: u32, digit: u32) {
  var sum = 0u;
  for (var tile = 0u; tile < tiles; tile++) {
    let word = atomicLoad(&histogram[digit * STRIDE + tile]) + segments[digit / SEGMENT_DIGITS][tile];
    tileRows[(firstTile + tile) * RADIX + digit] = (word & 0xffff0000) | (sum & 0xffff);
    sum += word;
  }
  chunkRows[chunk * RADIX + digit] = sum;
}

// The chunk starts at the key `first`, and ends at the job's count or before.
fn countChunk(chunk: u32, firstTile: u32, tiles: u32, first: u32, job: Job, local: u32) {
  countTiles(first, tiles, job, local);
  workgroupBarrier();
  for (var item = local; item < RADIX / SEGMENT_DIGITS * CHUNK_TILES; item += WORKGROUP_SIZE) {
    if (item % CHUNK_TILES < tiles) {
      scanSegment(item / CHUNK_TILES, item % CHUNK_TILES);
    }
  }
  workgroupBarrier();
  if (local < tiles) {
    scanSegmentSums(local);
  }
  workgroupBarrier();
  for (var digit = local; digit < RADIX; digit += WORKGROUP_SIZE) {
    writeRows(chunk, firstTile, tiles, digit);
  }
}
