// Brings the keys home after an odd number of passes. After none, it only writes the indices.
#include lib/pairs
#include lib/stored
#include sort/parts/job

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let job = currentJob();
  let tile = workgroupIndex(id);
  if (tile >= divideUp(job.count, parameters.tile)) {
    return;
  }
  let end = min((tile + 1) * parameters.tile, job.count);
  for (var i = tile * parameters.tile + local; i < end; i += WORKGROUP_SIZE) {
    var value = i;
    if (job.generate == 0) {
      #if VALUES
      value = valuesIn[i];
      #end
      if (KEEP == 0) {
        #if NARROW
        if (i % 2 == 0) {
          storePair(i, keysIn[i / 2], job.count);
        }
        #else
        keysOut[i] = keysIn[i];
        #end
      }
    }
    #if VALUES
    valuesOut[i] = value;
    #end
  }
}
