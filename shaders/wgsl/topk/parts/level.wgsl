// The rows that a dispatch works on: the caller's, or their leaders, one for every 2^shift keys.
// With a `rowLength` of 0, all keys are one row.
#include lib/key
#include lib/narrow
#include lib/count

fn rowCount() -> u32 {
  let count = currentCount();
  return select(count / max(parameters.rowLength, 1), min(count, 1), parameters.rowLength == 0);
}

fn levelLength() -> u32 {
  let length = select(parameters.rowLength, currentCount(), parameters.rowLength == 0);
  return ((max(length, 1) - 1) >> min(parameters.shift, 31)) + 1;
}

fn groupCount() -> u32 {
  return ((levelLength() - 1) >> parameters.groupShift) + 1;
}

// A key that `ordered` turns into this one.
fn unordered(key: vec2u) -> vec2u {
  let bits = key ^ vec2u(parameters.flipLow, parameters.flipHigh);
  let negative = FLOAT * u32(i32(bits[WIDE]) >> 31);
  return bits ^ vec2u(negative >> (1 - WIDE), negative >> 1);
}
