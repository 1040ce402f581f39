// Sorts all of a small input in one workgroup.
#include sort/parts/range
#include sort/parts/job

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(sg: SgBuiltins) {
  local = sg.local_index;
  let job = currentJob();
  if (job.count == 0) {
    return;
  }
  rangeSize = job.count;
  var keys: array<vec2u, DIVISION>;
  #unroll j DIVISION
  #if KEEP
  keys[j] = vec2u(givenKeys[min(slot(j), rangeSize - 1)]);
  #else
  keys[j] = vec2u(homeKeys[min(slot(j), rangeSize - 1)]);
  #end
  values[j] = slot(j);
  #end
  #if VALUES
  if (job.generate == 0) {
    #unroll j DIVISION
    values[j] = homeValues[min(slot(j), rangeSize - 1)];
    #end
  }
  #end
  #if KEEP
  dropsKeys = true;
  storeOwnKeys(keys);
  #end
  joinGroup(sg);
  // Many have read the last key, which is overwritten later.
  storageBarrier();

  measureKeys(keys);
  let verdict = spreadLevels();
  sortWords(verdict);
  moveHome(verdict);
}
