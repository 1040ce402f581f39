// Copies ITEMS items for each workgroup. An item is UNITS units, and neighbouring invocations take neighbouring units.
#include "lib/count.glsl"

layout(buffer_reference, std430, buffer_reference_align = 16) buffer Fours { uvec4 at[]; };

const uint STRIDE = UNITS * (4 + 12 * FOURS);

uvec4 loadUnit(uvec2 address, uint item, uint unit) {
  reach(address, item, STRIDE);
  uint index = item * UNITS + unit;
  return FOURS == 1 ? Fours(address).at[index] : uvec4(Words(address).at[index]);
}

void storeUnit(uvec2 address, uint item, uint unit, uvec4 value) {
  reach(address, item, STRIDE);
  uint index = item * UNITS + unit;
  if (FOURS == 1) {
    Fours(address).at[index] = value;
  } else {
    Words(address).at[index] = value.x;
  }
}

void main() {
  uint count = currentCount();
  if (workgroupIndex() >= divideUp(count, ITEMS)) {
    return;
  }
  uint first = workgroupIndex() * ITEMS;
  uint end = min(count - first, ITEMS) * UNITS;
  // Only an item that is larger than a tile takes a second round.
  for (uint start = gl_LocalInvocationIndex; start < end; start += DIVISION * WORKGROUP_SIZE) {
    uint picked[DIVISION];
    UNROLL(j, DIVISION) {
      picked[j] = loadWord(indices, first + min(start + j * WORKGROUP_SIZE, end - 1) / UNITS);
    }
    uvec4 units[DIVISION];
    UNROLL(j, DIVISION) {
      uint at = start + j * WORKGROUP_SIZE;
      units[j] = uvec4(0);
      if (at < end && picked[j] < parameters.sourceCount) {
        units[j] = loadUnit(itemsIn, picked[j], at % UNITS);
      }
    }
    UNROLL(j, DIVISION) {
      uint at = start + j * WORKGROUP_SIZE;
      if (at < end) {
        storeUnit(itemsOut, first, at, units[j]);
      }
    }
  }
}
