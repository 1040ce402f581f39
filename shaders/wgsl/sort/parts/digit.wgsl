// The digits that a pass sorts an invocation's keys by. Digits never straddle the two words of a key.
#include lib/key
#include lib/narrow
#include sort/parts/job

// An invocation loads DIVISION keys, and a scatter may take more to write.
var<private> keys: array<vec2u, SLOTS>;
var<private> digits: array<u32, SLOTS>;

fn takeDigits(shift: u32) {
  let high = WIDE == 1 && shift >= 32;
  let flip = select(parameters.flipLow, parameters.flipHigh, high) >> (shift & 31);
  let mask = (select(parameters.maskLow, parameters.maskHigh, high) >> (shift & 31)) & (RADIX - 1);
  let nanDigit = (select(orderedNan().x, orderedNan().y, high) >> (shift & 31)) & (RADIX - 1);
  #unroll j SLOTS
  let bits = asInteger(keys[j]);
  digits[j] = select(((select(bits.x, bits.y, high) >> (shift & 31)) ^ flip) & mask, nanDigit, notANumber(keys[j]));
  #end
}

// Loads every `apart`-th key from `first`, of which `left` exist.
fn loadKeys(first: u32, apart: u32, left: i32, full: bool) {
  if (full) {
    #unroll j DIVISION
    keys[j] = keyAt(first + j * apart);
    #end
    return;
  }
  #unroll j DIVISION
  keys[j] = vec2u();
  if (i32(j * apart) < left) {
    keys[j] = keyAt(first + j * apart);
  }
  #end
}
