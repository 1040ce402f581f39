// Writes the leader of each group of 2^groupShift consecutive keys: the one that sorts first. A group that is not among
// the first k by its leader cannot hold any of the first k keys.
#include lib/memory
#include topk/parts/level

const TILE = WORKGROUP_SIZE * SHARE;
// `memory` has the complement of each leader, so that it starts at 0: the low words, and from here the high ones.
const HIGH = WORKGROUP_SIZE * WIDE;

// The first of an invocation's share of its group. A team's members read neighbouring keys.
fn leaderOfShare(row: u32, start: u32, team: u32) -> vec2u {
  let length = levelLength();
  let first = start + (local & ~(team - 1)) * SHARE + (local & (team - 1));
  var keys: array<vec2u, SHARE>;
  #unroll j SHARE
  keys[j] = keyAt(row * length + min(first + j * team, length - 1));
  #end
  var leader = vec2u(ALL_BITS);
  #unroll j SHARE
  let key = ordered(keys[j]);
  leader = select(leader, key, below(key, leader));
  #end
  return leader;
}

fn offer(group: u32, key: vec2u) {
  #if WIDE
  atomicMax(&memory[HIGH + group], ~key.y);
  workgroupBarrier();
  if (peek(HIGH + group) == ~key.y) {
    atomicMax(&memory[group], ~key.x);
  }
  #else
  atomicMax(&memory[group], ~key.x);
  #end
  workgroupBarrier();
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  local = index;
  let tiles = divideUp(levelLength(), TILE);
  let row = workgroupIndex(id) / tiles;
  let start = (workgroupIndex(id) - row * tiles) * TILE;
  if (row >= rowCount()) {
    return;
  }
  let team = (1u << parameters.groupShift) / SHARE;
  offer((local * SHARE) >> parameters.groupShift, leaderOfShare(row, start, team));

  let group = (start >> parameters.groupShift) + local;
  if (local * team < WORKGROUP_SIZE && group < groupCount()) {
    keysOut[row * groupCount() + group] = stored(unordered(~vec2u(peek(local), peek(HIGH + local))));
  }
}
