// One round of the select, for a k too large for heats. A row has a workgroup for each chunk of its tiles. Each sums the
// tallies of the round before, and so narrows the bin alike. It then tallies its chunk again, or at last collects from it.
#include topk/parts/radix

const SLICES = max(WORKGROUP_SIZE / RADIX, 1);

// The candidates of earlier chunks that are before the bin, and in it.
var<private> earlier: vec2u;

// Rounds take the two halves of `tallies` in turns.
fn talliesOf(round: u32, chunk: u32) -> u32 {
  return (2 * (row * parameters.chunks + chunk) + round % 2) * RADIX;
}

fn sumTallies(round: u32, chunk: u32) {
  for (var item = local; item < SLICES * RADIX; item += WORKGROUP_SIZE) {
    var sum = vec2u();
    for (var first = item / RADIX; first < parameters.chunks; first += SHARE * SLICES) {
      #unroll j SHARE
      let other = first + j * SLICES;
      let count = tallies[talliesOf(round, min(other, parameters.chunks - 1)) + item % RADIX];
      sum += select(vec2u(), vec2u(count), vec2u(other) < vec2u(parameters.chunks, chunk));
      #end
    }
    atomicAdd(&memory[item % RADIX], sum.x);
    atomicAdd(&memory[EARLIER + item % RADIX], sum.y);
  }
}

fn countEarlier(limit: u32) {
  for (var digit = local; digit < limit; digit += WORKGROUP_SIZE) {
    atomicAdd(&total, peek(EARLIER + digit));
  }
  workgroupBarrier();
  earlier = vec2u(earlier.x + atomicLoad(&total), peek(EARLIER + limit));
}

fn resume(at: u32) {
  known = vec2u(progress[at], progress[at + 1]);
  prefix = vec2u(progress[at + 2], progress[at + 3]);
  wanted = progress[at + 4];
  earlier.x = progress[at + 5];
}

fn suspend(at: u32) {
  let words = array(known.x, known.y, prefix.x, prefix.y, wanted, earlier.x);
  #unroll i PROGRESS_WORDS
  progress[at + i] = words[i];
  #end
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  local = index;
  row = workgroupIndex(id) / parameters.chunks;
  if (workgroupIndex(id) >= rowCount() * parameters.chunks) {
    return;
  }
  let round = parameters.round;
  let chunk = workgroupIndex(id) % parameters.chunks;
  let at = PROGRESS_WORDS * workgroupIndex(id);
  findCandidates();
  wanted = min(parameters.k, levelLength());
  if (round > 0) {
    resume(at);
    sumTallies(round - 1, chunk);
    countEarlier(narrow(round - 1).x);
    storageBarrier();
  }

  let tiles = divideUp(mostCandidates(), TILE);
  let each = divideUp(tiles, parameters.chunks);
  for (var tile = chunk * each; tile < min((chunk + 1) * each, tiles); tile++) {
    loadTile(tile);
    if (round < PASSES) {
      tally(round);
    } else {
      collect(tile, row * parameters.k, earlier);
      workgroupBarrier();
      earlier += vec2u(atomicLoad(&total) & 0xffff, atomicLoad(&total) >> 16);
    }
  }
  if (round == PASSES) {
    return;
  }
  workgroupBarrier();
  for (var digit = local; digit < RADIX; digit += WORKGROUP_SIZE) {
    tallies[talliesOf(round, chunk) + digit] = peek(digit);
  }
  if (local == 0) {
    suspend(at);
  }
}
