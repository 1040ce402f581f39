// Finds each offset by a binary search of the keys, so an empty range costs no more than a full one.
#include lib/count
#include lib/stored

// The number in a key's bits, or ALL_BITS if it is larger.
fn rangeOf(i: u32) -> u32 {
  let key = vec2u(keys[i]) & vec2u(parameters.maskLow, parameters.maskHigh);
  let shift = parameters.shift % 32;
  if (WIDE == 0) {
    return key.x >> shift;
  }
  let joined = select(ALL_BITS, (key.x >> shift) | ((key.y << 1) << (31 - shift)), (key.y >> shift) == 0);
  return select(joined, key.y >> shift, parameters.shift >= 32);
}

// The first of the places where the offsets from `first` to `last` can lie, and how many there are.
// These are the steps that all their searches share.
fn narrow(first: u32, last: u32) -> vec2u {
  var low = 0u;
  var places = currentCount() + 1;
  while (places > 1) {
    let step = places / 2;
    let range = rangeOf(low + step - 1);
    if (range >= first && range < last) {
      break;
    }
    low += select(0, step, range < first);
    places -= step;
  }
  return vec2u(low, places);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  if (workgroupIndex(id) > parameters.rangeCount / TILE) {
    return;
  }
  let first = workgroupIndex(id) * TILE;
  let last = min(first + TILE - 1, parameters.rangeCount);
  let window = narrow(first, last);
  var lows: array<u32, DIVISION>;
  #unroll j DIVISION
  lows[j] = window.x;
  #end
  for (var places = window.y; places > 1; places -= places / 2) {
    #unroll j DIVISION
    lows[j] += select(0, places / 2, rangeOf(lows[j] + places / 2 - 1) < first + local + j * WORKGROUP_SIZE);
    #end
  }
  #unroll j DIVISION
  let range = first + local + j * WORKGROUP_SIZE;
  if (range <= last) {
    offsets[range] = lows[j];
  }
  #end
}
