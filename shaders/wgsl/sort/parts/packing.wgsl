// Packs a bucket's parts into ranges that fill a finish workgroup. A part that is larger takes several, and is listed
// for `merge`.
#include lib/grid

const BATCH = 16u;
const UNUSED = ALL_BITS;

// For each part: its start in the bucket; the end of a range that starts with it, below the number of workgroups
// that this takes; and which of the bucket's ranges that is.
var<workgroup> starts: array<u32, RADIX + 1>;
var<workgroup> ends: array<u32, RADIX>;
var<workgroup> ordinals: array<u32, RADIX>;
var<workgroup> firstRange: u32;

// Adds each row to those after it.
fn sumRows(part: u32, firstRow: u32, tileCount: u32) {
  var sum = 0u;
  for (var tile = 0u; tile < tileCount; tile += BATCH) {
    var batch: array<u32, BATCH>;
    #unroll i 16
    batch[i] = rows[firstRow + min(tile + i, tileCount - 1) * parameters.parts + part];
    #end
    #unroll i 16
    if (tile + i < tileCount) {
      sum += batch[i];
      rows[firstRow + (tile + i) * parameters.parts + part] = sum;
    }
    #end
  }
  starts[part + 1] = sum;
  ordinals[part] = UNUSED;
}

fn findEnd(part: u32) {
  var end = part + 1;
  #unroll i 8
  let probe = min(end + ((RADIX / 2) >> i), parameters.parts);
  end = select(end, probe, starts[probe] - starts[part] <= parameters.capacity);
  #end
  ends[part] = (divideUp(starts[end] - starts[part], parameters.capacity) << 9) | end;
}

// Follows the ends from the first part, and adds that many workgroups to the finish.
fn reserveRanges() {
  var count = 0u;
  for (var part = 0u; part < parameters.parts; part = ends[part] & 511) {
    ordinals[part] = count;
    count += ends[part] >> 9;
  }
  firstRange = atomicAdd(&state[FINISH_JOB + JOB_COUNT], count);
  let gridRows = divideUp(firstRange + count, GRID_SIDE);
  atomicMax(&state[FINISH_JOB + JOB_GRID], min(firstRange + count, GRID_SIDE));
  atomicMax(&state[FINISH_JOB + JOB_GRID + 1], min(gridRows, GRID_SIDE));
  atomicMax(&state[FINISH_JOB + JOB_GRID + 2], divideUp(gridRows, GRID_SIDE));
}

fn writeRanges(part: u32, start: u32, firstRow: u32, tileCount: u32) {
  let end = ends[part] & 511;
  let size = starts[end] - starts[part];
  var at = RANGE_WORDS * (firstRange + ordinals[part]);
  for (var skip = 0u; skip < size; skip += parameters.capacity) {
    let words = array(
      start + starts[part] + skip, min(size - skip, parameters.capacity), start, skip, part, end, firstRow, tileCount);
    #unroll i RANGE_WORDS
    ranges[at + i] = words[i];
    #end
    at += RANGE_WORDS;
  }
  if (size > parameters.capacity) {
    let entry = 2 * atomicAdd(&state[OVERSIZED], 1);
    oversized[entry] = start + starts[part];
    oversized[entry + 1] = size;
  }
}

fn packBucket(local: u32, start: u32, firstRow: u32, tileCount: u32) {
  for (var part = local; part < parameters.parts; part += WORKGROUP_SIZE) {
    sumRows(part, firstRow, tileCount);
  }
  workgroupBarrier();
  for (var part = local; part < parameters.parts; part += WORKGROUP_SIZE) {
    findEnd(part);
  }
  workgroupBarrier();
  if (local == 0) {
    reserveRanges();
  }
  workgroupBarrier();
  for (var part = local; part < parameters.parts; part += WORKGROUP_SIZE) {
    if (ordinals[part] != UNUSED) {
      writeRanges(part, start, firstRow, tileCount);
    }
  }
}
