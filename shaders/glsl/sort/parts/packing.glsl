// Packs a bucket's parts into ranges that fill a finish workgroup. A part that is larger takes several, and is listed
// for `merge`.
#include "lib/grid.glsl"

const uint BATCH = 16;
const uint UNUSED = ALL_BITS;

// For each part: its start in the bucket; the end of a range that starts with it, below the number of workgroups
// that this takes; and which of the bucket's ranges that is.
shared uint starts[RADIX + 1];
shared uint ends[RADIX];
shared uint ordinals[RADIX];
shared uint firstRange;

// Adds each row to those after it.
void sumRows(uint part, uint firstRow, uint tileCount) {
  uint sum = 0;
  for (uint tile = 0; tile < tileCount; tile += BATCH) {
    uint at = firstRow + tile * parameters.parts + part;
    uint batch[BATCH];
    UNROLL(i, BATCH) {
      batch[i] = tile + i < tileCount ? rows[at + i * parameters.parts] : 0;
    }
    UNROLL(i, BATCH) {
      sum += batch[i];
      if (tile + i < tileCount) rows[at + i * parameters.parts] = sum;
    }
  }
  starts[part + 1] = sum;
  ordinals[part] = UNUSED;
}

void findEnd(uint part) {
  uint end = part + 1;
  UNROLL(i, 8) {
    uint probe = min(end + (RADIX / 2 >> i), parameters.parts);
    end = starts[probe] - starts[part] <= parameters.capacity ? probe : end;
  }
  ends[part] = (divideUp(starts[end] - starts[part], parameters.capacity) << 9) | end;
}

// Follows the ends from the first part, and adds that many workgroups to the finish.
void reserveRanges() {
  uint count = 0;
  for (uint part = 0; part < parameters.parts; part = ends[part] & 511) {
    ordinals[part] = count;
    count += ends[part] >> 9;
  }
  firstRange = atomicAdd(state[FINISH_JOB + JOB_COUNT], count);
  uint gridRows = divideUp(firstRange + count, GRID_SIDE);
  atomicMax(state[FINISH_JOB + JOB_GRID], min(firstRange + count, GRID_SIDE));
  atomicMax(state[FINISH_JOB + JOB_GRID + 1], min(gridRows, GRID_SIDE));
  atomicMax(state[FINISH_JOB + JOB_GRID + 2], divideUp(gridRows, GRID_SIDE));
}

void writeRanges(uint part, uint start, uint firstRow, uint tileCount) {
  uint end = ends[part] & 511;
  uint size = starts[end] - starts[part];
  uint at = RANGE_WORDS * (firstRange + ordinals[part]);
  for (uint skip = 0; skip < size; skip += parameters.capacity, at += RANGE_WORDS) {
    uint words[] = uint[](
      start + starts[part] + skip, min(size - skip, parameters.capacity), start, skip, part, end, firstRow, tileCount);
    UNROLL(i, RANGE_WORDS) {
      ranges[at + i] = words[i];
    }
  }
  if (size > parameters.capacity) {
    uint entry = 2 * atomicAdd(state[OVERSIZED], 1);
    oversized[entry] = start + starts[part];
    oversized[entry + 1] = size;
  }
}

void packBucket(uint local, uint start, uint firstRow, uint tileCount) {
  if (local == 0) starts[0] = 0;
  for (uint part = local; part < parameters.parts; part += WORKGROUP_SIZE) {
    sumRows(part, firstRow, tileCount);
  }
  barrier();
  for (uint part = local; part < parameters.parts; part += WORKGROUP_SIZE) {
    findEnd(part);
  }
  barrier();
  if (local == 0) reserveRanges();
  barrier();
  for (uint part = local; part < parameters.parts; part += WORKGROUP_SIZE) {
    if (ordinals[part] != UNUSED) writeRanges(part, start, firstRow, tileCount);
  }
}
