// Writes the leader of each group of 2^groupShift consecutive keys: the one that sorts first. A group that is not among
// the first k by its leader cannot hold any of the first k keys.
#include lib/memory
#include topk/parts/level

const TILE = WORKGROUP_SIZE * SHARE;
const PLANE = TILE + TILE / 32;

// A spare word after every 32 keeps neighbouring invocations in different banks.
fn put(i: u32, key: vec2u) {
  poke(i + i / 32, key.x);
  #if WIDE
  poke(PLANE + i + i / 32, key.y);
  #end
}

fn take(i: u32) -> vec2u {
  #if WIDE
  return vec2u(peek(i + i / 32), peek(PLANE + i + i / 32));
  #else
  return vec2u(peek(i + i / 32), 0);
  #end
}

fn earlier(a: vec2u, b: vec2u) -> vec2u {
  return select(a, b, below(b, a));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  local = index;
  let length = levelLength();
  let row = workgroupIndex(id) / divideUp(length, TILE);
  let start = workgroupIndex(id) % divideUp(length, TILE) * TILE;
  if (row >= rowCount()) {
    return;
  }
  var keys: array<vec2u, SHARE>;
  #unroll j SHARE
  keys[j] = keyAt(row * length + min(start + slot(j), length - 1));
  #end
  #unroll j SHARE
  put(slot(j), ordered(keys[j]));
  #end
  workgroupBarrier();

  var leader = vec2u(ALL_BITS);
  #unroll j SHARE
  leader = earlier(leader, take(slot(0) * SHARE + j));
  #end
  workgroupBarrier();
  put(local, leader);
  workgroupBarrier();

  let team = (1u << parameters.groupShift) / SHARE;
  let group = (start >> parameters.groupShift) + local;
  if (local * team < WORKGROUP_SIZE && group < groupCount()) {
    leader = take(local * team);
    for (var i = 1u; i < team; i++) {
      leader = earlier(leader, take(local * team + i));
    }
    keysOut[row * groupCount() + group] = stored(unordered(leader));
  }
}
