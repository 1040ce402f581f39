// The digits that a pass sorts an invocation's keys by. Digits never straddle the two words of a key.
#include "lib/key.glsl"
#include "lib/narrow.glsl"
#include "sort/parts/job.glsl"

// An invocation loads DIVISION keys, and a scatter may take more to write. A narrow key is the top half of its word,
// and the low half means nothing.
uvec2 keys[SLOTS];
uint digits[SLOTS];

bool takesNanDigit(uvec2 key) {
  return NARROW == 0 ? notANumber(key) : FLOAT == 1 && key.x << 1 >= (NARROW == 2 ? 0xf8020000u : 0xff020000u);
}

void takeDigits(uint shift) {
  bool high = WIDE == 1 && shift >= 32;
  uint flip = mix(parameters.flipLow, parameters.flipHigh, high) >> (shift & 31);
  uint mask = (mix(parameters.maskLow, parameters.maskHigh, high) >> (shift & 31)) & (RADIX - 1);
  uint nanDigit = (mix(orderedNan().x, orderedNan().y, high) >> (shift & 31)) & (RADIX - 1);
  UNROLL(j, SLOTS) {
    uvec2 bits = asInteger(keys[j]);
    digits[j] = mix(((mix(bits.x, bits.y, high) >> (shift & 31)) ^ flip) & mask, nanDigit, takesNanDigit(keys[j]));
  }
}

// The key `index` of a slice that starts at the key `first`. For narrow keys, `index` is even.
uvec2 keyFrom(Slice source, uint first, uint index) {
  return NARROW == 0 ? loadKey(source, index) : uvec2(loadWord(source, index / 2) << (~first % 2 * 16));
}

// Loads every `apart`-th key from `first`, of which `left` exist.
void loadKeys(uvec2 array, uint first, uint apart, int left, bool full) {
  Slice source = sliceFrom(array, NARROW == 0 ? first : first / 2, 4 << WIDE);
  UNROLL(j, SLOTS) {
    keys[j] = uvec2(0);
  }
  if (full) {
    UNROLL(j, DIVISION) {
      keys[j] = keyFrom(source, first, j * apart);
    }
    return;
  }
  UNROLL(j, DIVISION) {
    if (int(j * apart) < left) {
      keys[j] = keyFrom(source, first, j * apart);
    }
  }
}
