// A key is its low and high word. A 32-bit key fills both when loaded, and only the low one when ordered.
#include job

#if WIDE
alias StoredKey = vec2u;

fn stored(key: vec2u) -> StoredKey {
  return key;
}
#else
alias StoredKey = u32;

fn stored(key: vec2u) -> StoredKey {
  return key.x;
}
#end

// The unsigned number whose ascending order is the order asked for.
fn ordered(key: vec2u) -> vec2u {
  var bits = key ^ vec2u(parameters.flipLow, parameters.flipHigh);
  if (FLOAT == 1) {
    let negative = u32(i32(key.y) >> 31);
    let magnitude = key.y & 0x7fffffff;
    var nan = magnitude > 0x7f800000;
    if (WIDE == 1) {
      nan = (magnitude | min(key.x, 1)) > 0x7ff00000;
    }
    bits ^= vec2u(select(negative >> 1, negative, WIDE == 1), negative >> 1);
    bits = select(bits, vec2u(ALL_BITS), nan);
  } else {
    bits &= vec2u(parameters.maskLow, parameters.maskHigh);
  }
  return vec2u(bits.x, bits.y * WIDE);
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
  // WGSL takes shift amounts modulo 32, which the mask makes up for.
  return ((key.y - window.base) << (32 - window.shift)) | ((key.x >> window.shift) & window.lowMask);
}
