// Brings the keys home after an odd number of passes. After none, it only writes the indices.
#include lib/pairs
#include lib/stored
#include sort/parts/job

// Four items, WORKGROUP_SIZE apart. All loads come before the first store, so that they are in flight at once.
fn copyFour(first: u32, end: u32, job: Job) {
  var keys: array<StoredKey, 4>;
  var values: array<u32, 4>;
  #unroll j 4
  let i = min(first + j * WORKGROUP_SIZE, end - 1);
  if (KEEP == 0) {
    keys[j] = keysIn[i >> min(NARROW, 1)];
  }
  #if VALUES
  values[j] = select(i, valuesIn[i], job.generate == 0);
  #end
  #end
  #unroll j 4
  let i = first + j * WORKGROUP_SIZE;
  if (i < end) {
    if (KEEP == 0 && job.generate == 0) {
      #if NARROW
      if (i % 2 == 0) {
        storePair(i, keys[j], job.count);
      }
      #else
      keysOut[i] = keys[j];
      #end
    }
    #if VALUES
    valuesOut[i] = values[j];
    #end
  }
  #end
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let job = currentJob();
  let tile = workgroupIndex(id);
  if (tile >= divideUp(job.count, parameters.tile)) {
    return;
  }
  let end = min((tile + 1) * parameters.tile, job.count);
  for (var i = tile * parameters.tile + local; i < end; i += 4 * WORKGROUP_SIZE) {
    copyFour(i, end, job);
  }
}
