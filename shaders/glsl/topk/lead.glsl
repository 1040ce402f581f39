// Writes the leader of each group of 2^groupShift consecutive keys: the one that sorts first. A group that is not among
// the first k by its leader cannot hold any of the first k keys.
#include "lib/memory.glsl"
#include "topk/parts/level.glsl"

const uint TILE = WORKGROUP_SIZE * SHARE;
const uint PLANE = TILE + TILE / 32;

// A spare word after every 32 keeps neighbouring invocations in different banks.
void put(uint i, uvec2 key) {
  memory[i + i / 32] = key.x;
  if (WIDE == 1) memory[PLANE + i + i / 32] = key.y;
}

uvec2 take(uint i) {
  return uvec2(memory[i + i / 32], WIDE == 1 ? memory[PLANE + i + i / 32] : 0);
}

uvec2 earlier(uvec2 a, uvec2 b) {
  return below(b, a) ? b : a;
}

void main() {
  local = gl_LocalInvocationIndex;
  findLevel();
  uint row = workgroupIndex() / divideUp(levelLength, TILE);
  uint start = workgroupIndex() % divideUp(levelLength, TILE) * TILE;
  if (row >= rowCount) return;
  uvec2 keys[SHARE];
  UNROLL(j, SHARE) {
    keys[j] = keyAt(row * levelLength + min(start + slot(j), levelLength - 1));
  }
  UNROLL(j, SHARE) {
    put(slot(j), ordered(keys[j]));
  }
  barrier();

  uvec2 leader = uvec2(ALL_BITS);
  UNROLL(j, SHARE) {
    leader = earlier(leader, take(local * SHARE + j));
  }
  barrier();
  put(local, leader);
  barrier();

  uint team = (1u << parameters.groupShift) / SHARE;
  uint group = (start >> parameters.groupShift) + local;
  if (local * team >= WORKGROUP_SIZE || group >= groupCount) return;
  leader = take(local * team);
  for (uint i = 1; i < team; i++) {
    leader = earlier(leader, take(local * team + i));
  }
  storeKey(keysOut, row * groupCount + group, unordered(leader));
}
