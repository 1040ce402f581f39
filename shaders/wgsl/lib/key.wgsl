// The order of keys. An ordered 32-bit key fills the low word only.
#include lib/stored

// The key as an integer, before the order's flip and mask.
fn asInteger(key: vec2u) -> vec2u {
  let negative = FLOAT * u32(i32(key.y) >> 31);
  return key ^ (vec2u(negative) & vec2u(select(0x7fffffff, ALL_BITS, WIDE == 1), 0x7fffffff));
}

fn notANumber(key: vec2u) -> bool {
  return (FLOAT == 1) & select((key.y << 1) > 0xff000000, ((key.y << 1) | min(key.x, 1)) > 0xffe00000, WIDE == 1);
}

// What every NaN is ordered as. The fraction's top bit keeps it above infinity, even if the mask has no such bit.
fn orderedNan() -> vec2u {
  return vec2u(parameters.maskLow | ((1 - WIDE) << 22), parameters.maskHigh | 0x80000);
}

// The unsigned number whose ascending order is the order asked for.
fn ordered(key: vec2u) -> vec2u {
  let flipped = asInteger(key) ^ vec2u(parameters.flipLow, parameters.flipHigh);
  let bits = select(flipped & vec2u(parameters.maskLow, parameters.maskHigh), orderedNan(), notANumber(key));
  return vec2u(bits.x, bits.y * WIDE);
}

fn below(a: vec2u, b: vec2u) -> bool {
  return select(a.y < b.y, a.x < b.x, (WIDE == 0) | (a.y == b.y));
}

// A monotone 32-bit view of ordered keys whose high words are at least `base`.
struct Window {
  base: u32,
  shift: u32,
  lowMask: u32,
}

fn windowOver(lowest: u32, highest: u32) -> Window {
  let shift = bitLength(highest - lowest);
  return Window(lowest, shift, select(ALL_BITS, 0, shift == 32));
}

fn seenThrough(window: Window, key: vec2u) -> u32 {
  if (WIDE == 0) {
    return key.x;
  }
  // naga leaves a shift by 32 undefined. Amounts are taken modulo 32, which the mask makes up for.
  return ((key.y - window.base) << ((32 - window.shift) & 31)) | ((key.x >> (window.shift & 31)) & window.lowMask);
}
