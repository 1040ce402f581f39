// Merges the sorted ranges of each part that was too large for one. Nearly all such parts hold one key many times,
// and are in order already. A workgroup takes a whole part.
#include "lib/coherent.glsl"
#include "lib/key.glsl"

shared uint unsorted;

uint start;
uint size;

uvec2 keyAt(uint i) {
  return loadCoherent(homeKeys, start + i, WIDE);
}

bool inOrder(uint local) {
  barrier();
  if (local == 0) unsorted = 0;
  barrier();
  for (uint i = (local + 1) * parameters.capacity; i < size; i += WORKGROUP_SIZE * parameters.capacity) {
    if (below(ordered(keyAt(i)), ordered(keyAt(i - 1)))) atomicOr(unsorted, 1);
  }
  barrier();
  return unsorted == 0;
}

// A key's place moves by the number that precede it in the other run of its pair.
void sendToSpare(uint i, uint width) {
  uint second = i / width % 2;
  uint other = min((i / width ^ 1) * width, size);
  uvec2 key = keyAt(i);
  uint found = other;
  for (uint limit = min(other + width, size); found < limit;) {
    uint probe = (found + limit) / 2;
    uvec2 probed = ordered(keyAt(probe));
    if (second == 1 ? !below(ordered(key), probed) : below(probed, ordered(key))) {
      found = probe + 1;
    } else {
      limit = probe;
    }
  }
  uint place = start + i - second * width + found - other;
  storeCoherent(spareKeys, place, WIDE, key);
  if (VALUES == 1) storeCoherent(spareValues, place, 0, loadCoherent(homeValues, start + i, 0));
}

void bringHome(uint i) {
  storeCoherent(homeKeys, i, WIDE, loadCoherent(spareKeys, i, WIDE));
  if (VALUES == 1) storeCoherent(homeValues, i, 0, loadCoherent(spareValues, i, 0));
}

void main() {
  uint local = gl_LocalInvocationIndex;
  for (uint part = workgroupIndex(); part < state[OVERSIZED]; part += parameters.workgroups) {
    start = oversized[2 * part];
    size = oversized[2 * part + 1];
    if (inOrder(local)) continue;
    for (uint width = parameters.capacity; width < size; width *= 2) {
      for (uint i = local; i < size; i += WORKGROUP_SIZE) {
        sendToSpare(i, width);
      }
      bufferBarrier();
      for (uint i = local; i < size; i += WORKGROUP_SIZE) {
        bringHome(start + i);
      }
      bufferBarrier();
    }
  }
}
