// Writes the leader of each group of 2^groupShift consecutive keys: the one that sorts first. A group that is not among
// the first k by its leader cannot hold any of the first k keys.
#include "lib/memory.glsl"
#include "topk/parts/level.glsl"

const uint TILE = WORKGROUP_SIZE * SHARE;
// `memory` has the complement of each leader, so that it starts at 0: the low words, and from here the high ones.
const uint HIGH = WORKGROUP_SIZE * WIDE;

// The first of an invocation's share of its group. A team's members read neighbouring keys.
uvec2 leaderOfShare(uint row, uint start, uint team) {
  uint first = start + (local & ~(team - 1)) * SHARE + (local & (team - 1));
  uvec2 keys[SHARE];
  UNROLL(j, SHARE) {
    keys[j] = keyAt(row * levelLength + min(first + j * team, levelLength - 1));
  }
  uvec2 leader = uvec2(ALL_BITS);
  UNROLL(j, SHARE) {
    uvec2 key = ordered(keys[j]);
    leader = below(key, leader) ? key : leader;
  }
  return leader;
}

void offer(uint group, uvec2 key) {
  if (WIDE == 1) {
    atomicMax(memory[HIGH + group], ~key.y);
    barrier();
  }
  if (WIDE == 0 || memory[HIGH + group] == ~key.y) atomicMax(memory[group], ~key.x);
  barrier();
}

void main() {
  local = gl_LocalInvocationIndex;
  findLevel();
  uint row = workgroupIndex() / divideUp(levelLength, TILE);
  uint start = workgroupIndex() % divideUp(levelLength, TILE) * TILE;
  if (row >= rowCount) return;
  memory[local] = 0;
  memory[HIGH + local] = 0;
  barrier();
  uint team = (1u << parameters.groupShift) / SHARE;
  offer((local * SHARE) >> parameters.groupShift, leaderOfShare(row, start, team));

  uint group = (start >> parameters.groupShift) + local;
  if (local * team >= WORKGROUP_SIZE || group >= groupCount) return;
  storeKey(keysOut, row * groupCount + group, unordered(~uvec2(memory[local], memory[HIGH + local])));
}
