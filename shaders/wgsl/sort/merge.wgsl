// Merges the sorted ranges of each part that was too large for one. Nearly all such parts hold one key many times,
// and are in order already. A workgroup takes a whole part.
#include lib/key

var<workgroup> unsorted: atomic<u32>;
var<workgroup> toMerge: u32;

var<private> start: u32;
var<private> size: u32;

fn keyAt(i: u32) -> vec2u {
  return ordered(vec2u(homeKeys[start + i]));
}

// The part's size, or 0 if it is in order.
fn disorder(local: u32) -> u32 {
  for (var i = (local + 1) * parameters.capacity; i < size; i += WORKGROUP_SIZE * parameters.capacity) {
    if (below(keyAt(i), keyAt(i - 1))) {
      atomicOr(&unsorted, 1);
    }
  }
  workgroupBarrier();
  if (local == 0) {
    toMerge = size * atomicExchange(&unsorted, 0);
  }
  return workgroupUniformLoad(&toMerge);
}

// A key's place moves by the number that precede it in the other run of its pair.
fn sendToSpare(i: u32, width: u32) {
  let second = i / width % 2;
  let other = min(((i / width) ^ 1) * width, size);
  let key = keyAt(i);
  var found = other;
  for (var limit = min(other + width, size); found < limit;) {
    let probe = (found + limit) / 2;
    let probed = keyAt(probe);
    if (select(below(probed, key), !below(key, probed), second == 1)) {
      found = probe + 1;
    } else {
      limit = probe;
    }
  }
  let place = start + i - second * width + found - other;
  spareKeys[place] = homeKeys[start + i];
  #if VALUES
  spareValues[place] = homeValues[start + i];
  #end
}

fn bringHome(i: u32) {
  homeKeys[i] = spareKeys[i];
  #if VALUES
  homeValues[i] = spareValues[i];
  #end
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  for (var part = workgroupIndex(id); part < stateWord(OVERSIZED); part += parameters.workgroups) {
    start = oversized[2 * part];
    size = oversized[2 * part + 1];
    let end = disorder(local);
    for (var width = parameters.capacity; width < end; width *= 2) {
      for (var i = local; i < size; i += WORKGROUP_SIZE) {
        sendToSpare(i, width);
      }
      storageBarrier();
      for (var i = local; i < size; i += WORKGROUP_SIZE) {
        bringHome(start + i);
      }
      storageBarrier();
    }
  }
}
