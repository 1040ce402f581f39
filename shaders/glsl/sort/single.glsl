// Sorts all of a small input in one workgroup.
#include "sort/parts/range.glsl"
#include "sort/parts/job.glsl"

void main() {
  local = gl_LocalInvocationIndex;
  Job job = currentJob();
  if (job.count == 0) return;
  rangeStart = 0;
  rangeSize = job.count;
  uvec2 keys[DIVISION];
  UNROLL(j, DIVISION) {
    keys[j] = loadCoherent(KEEP == 1 ? givenKeys : homeKeys, min(slot(j), rangeSize - 1), WIDE);
  }
  UNROLL(j, DIVISION) {
    values[j] = VALUES == 1 && job.generate == 0 && holdsKey(j) ? loadWord(homeValues, slot(j)) : slot(j);
  }
  dropsKeys = KEEP == 1;
  if (dropsKeys) storeOwnKeys(keys);
  clearWords();
  clearBins();
  // Many have read the last key, which is overwritten later.
  bufferBarrier();

  measureKeys(keys);
  sortWords(spreadLevels());
  moveHome();
}
