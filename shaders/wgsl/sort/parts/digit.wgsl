// The digits that a pass sorts an invocation's keys by. Digits never straddle the two words of a key.
#include lib/key
#include lib/narrow
#include sort/parts/job

// An invocation loads DIVISION keys, and a scatter may take more to write. A narrow key is the top half of its word,
// and the low half means nothing.
var<private> keys: array<vec2u, SLOTS>;
var<private> digits: array<u32, SLOTS>;

fn takesNanDigit(key: vec2u) -> bool {
  return select((FLOAT == 1) & ((key.x << 1) >= select(0xff020000, 0xf8020000u, NARROW == 2)), notANumber(key), NARROW == 0);
}

fn takeDigits(shift: u32) {
  let high = WIDE == 1 && shift >= 32;
  let flip = select(parameters.flipLow, parameters.flipHigh, high) >> (shift & 31);
  let mask = (select(parameters.maskLow, parameters.maskHigh, high) >> (shift & 31)) & (RADIX - 1);
  let nanDigit = (select(orderedNan().x, orderedNan().y, high) >> (shift & 31)) & (RADIX - 1);
  #unroll j SLOTS
  let bits = asInteger(keys[j]);
  digits[j] = select(((select(bits.x, bits.y, high) >> (shift & 31)) ^ flip) & mask, nanDigit, takesNanDigit(keys[j]));
  #end
}

// The key `index` after the key `first`. For narrow keys, `index` is even.
fn keyFrom(first: u32, index: u32) -> vec2u {
  #if NARROW
  return vec2u(keysIn[first / 2 + index / 2] << (~first % 2 * 16));
  #else
  return vec2u(keysIn[first + index]);
  #end
}

// Loads every `apart`-th key from `first`, of which `left` exist.
fn loadKeys(first: u32, apart: u32, left: i32, full: bool) {
  if (full) {
    #unroll j DIVISION
    keys[j] = keyFrom(first, j * apart);
    #end
    return;
  }
  #unroll j DIVISION
  keys[j] = vec2u();
  if (i32(j * apart) < left) {
    keys[j] = keyFrom(first, j * apart);
  }
  #end
}
